<Document doc_name="36_2ecbplus.xml" doc_id="DOC36_2ecbplus">
<token t_id="1" sentence="0" number="0">Firefighters</token>
<token t_id="2" sentence="0" number="1">doused</token>
<token t_id="3" sentence="0" number="2">the</token>
<token t_id="4" sentence="0" number="3">flames</token>
<token t_id="5" sentence="0" number="4">.</token>
<Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="2"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="90" TAG_DESCRIPTOR="event90" instance_id="ACT1"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="190" note="ACT1"><source m_id="1"/><target m_id="90"/></CROSS_DOC_COREF>
</Relations>
</Document>
