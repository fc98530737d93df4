<Document doc_name="2_1ecb.xml" doc_id="DOC2_1ecb">
<token t_id="1" sentence="0" number="0">The</token>
<token t_id="2" sentence="0" number="1">mill</token>
<token t_id="3" sentence="0" number="2">closed</token>
<token t_id="4" sentence="0" number="3">.</token>
<Markables>
<ACTION_OCCURRENCE m_id="1"><token_anchor t_id="3"/></ACTION_OCCURRENCE>
</Markables>
<Relations>
</Relations>
</Document>
