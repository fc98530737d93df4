<Document doc_name="36_1ecb.xml" doc_id="DOC36_1ecb">
<token t_id="1" sentence="0" number="0">Crews</token>
<token t_id="2" sentence="0" number="1">put</token>
<token t_id="3" sentence="0" number="2">the</token>
<token t_id="4" sentence="0" number="3">fire</token>
<token t_id="5" sentence="0" number="4">out</token>
<token t_id="6" sentence="0" number="5">,</token>
<token t_id="7" sentence="0" number="6">the</token>
<token t_id="8" sentence="0" number="7">café</token>
<token t_id="9" sentence="0" number="8">said</token>
<token t_id="10" sentence="0" number="9">.</token>
<token t_id="11" sentence="1" number="0">Nobody</token>
<token t_id="12" sentence="1" number="1">saw</token>
<token t_id="13" sentence="1" number="2">the</token>
<token t_id="14" sentence="1" number="3">fire</token>
<token t_id="15" sentence="1" number="4">.</token>
<token t_id="16" sentence="2" number="0">Rain</token>
<token t_id="17" sentence="2" number="1">fell</token>
<token t_id="18" sentence="2" number="2">later</token>
<token t_id="19" sentence="2" number="3">.</token>
<Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="2"/><token_anchor t_id="5"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="2"><token_anchor t_id="4"/></ACTION_OCCURRENCE>
<HUMAN_PART_PER m_id="3"><token_anchor t_id="1"/></HUMAN_PART_PER>
<ACTION_REPORTING m_id="4"><token_anchor t_id="9"/></ACTION_REPORTING>
<NEG_ACTION_PERCEPTION m_id="5"><token_anchor t_id="12"/></NEG_ACTION_PERCEPTION>
<ACTION_OCCURRENCE m_id="6"><token_anchor t_id="14"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="7"><token_anchor t_id="17"/></ACTION_OCCURRENCE>
<ACTION_OCCURRENCE m_id="90" TAG_DESCRIPTOR="event90" instance_id="ACT1"/>
<ACTION_OCCURRENCE m_id="91" TAG_DESCRIPTOR="event91"/>
</Markables>
<Relations>
<CROSS_DOC_COREF r_id="190" note="ACT1"><source m_id="1"/><target m_id="90"/></CROSS_DOC_COREF>
<INTRA_DOC_COREF r_id="191"><source m_id="2"/><source m_id="6"/><target m_id="91"/></INTRA_DOC_COREF>
</Relations>
</Document>
