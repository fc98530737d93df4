<?xml version="1.0" encoding="ISO-8859-1"?>
<corpus corpusname="everything" target="">
  <head>
    <meta><name>Three sentences with every construct</name></meta>
    <frames xmlns="http://www.clt-st.de/framenet/frame-database">
      <frame name="Calendric_unit"><element name="Unit" optional="false"/></frame>
    </frames>
  </head>
  <body>
    <subcorpus name="morning">
      <s id="s1" source="diary">
        <graph root="s1_502" discontinuous="true">
          <terminals>
            <t id="s1_1" word="Käse" lemma="Käse" pos="NN" morph="Acc.Sg"/>
            <t id="s1_2" word="hat" lemma="haben" pos="VAFIN"/>
            <t id="s1_3" word="sie" lemma="sie" pos="PPER"><secedge label="SB" idref="s1_500"/></t>
            <t id="s1_4" word="Montagmorgen" lemma="Montagmorgen" pos="NN"/>
            <t id="s1_5" word="gekauft" lemma="kaufen" pos="VVPP"/>
            <t id="s1_6" word="." lemma="--" pos="$."/>
          </terminals>
          <nonterminals>
            <nt id="s1_502" cat="S">
              <edge label="OC" idref="s1_500"/>
              <edge label="HD" idref="s1_2"/>
              <edge label="SB" idref="s1_3"/>
            </nt>
            <nt id="s1_500" cat="VP">
              <edge label="OA" idref="s1_1"/>
              <secedge label="OC" idref="s1_502"/>
              <edge label="MO" idref="s1_4"/>
              <edge label="HD" idref="s1_5"/>
            </nt>
          </nonterminals>
        </graph>
        <matches><match subgraph="s1_502"><variable name="#v" idref="s1_5"/></match></matches>
        <sem>
          <globals><global type="REEXAMINE" param="frames">Time or Unit?</global></globals>
          <splitwords>
            <splitword idref="s1_4">
              <part word="Montag" id="s1_4_s0"/>
              <part word="Morgen" id="s1_4_s1"/>
            </splitword>
          </splitwords>
          <frames>
            <frame name="Commerce_buy" id="s1_f1" usp="yes">
              <flag name="Metaphor" source="first pass">unsure</flag>
              <target lemma="kaufen"><fenode idref="s1_5"/></target>
              <fe name="Buyer" id="s1_f1_e1"><fenode idref="s1_3"/></fe>
              <fe name="Goods" id="s1_f1_e2"><fenode idref="s1_1"/></fe>
              <fe name="Seller" id="s1_f1_e3"><flag name="Definite_Interpretation"/></fe>
            </frame>
            <frame name="Calendric_unit" id="s1_f2" usp="yes">
              <target><fenode idref="s1_4_s1" is_split="yes"/></target>
              <fe name="Whole" id="s1_f2_e1"><fenode idref="s1_4_s0" is_split="yes"/></fe>
              <fe name="Salient_event" id="s1_f2_e2"><fenode idref="s1_500"/></fe>
            </frame>
          </frames>
          <usp>
            <uspframes><uspblock><uspitem idref="s1_f1"/><uspitem idref="s1_f2"/></uspblock></uspframes>
            <uspfes><uspblock><uspitem idref="s1_f1_e1"/><uspitem idref="s1_f1_e2"/></uspblock></uspfes>
          </usp>
          <wordtags><wordtag idref="s1_1" name="food"/></wordtags>
        </sem>
      </s>
      <s id="s2">
        <graph root="s2_1">
          <terminals><t id="s2_1" word="Gegessen"/><t id="s2_2" word="!"/></terminals>
          <nonterminals/>
        </graph>
        <sem>
          <frames>
            <frame name="Ingestion" id="s2_f1">
              <target><fenode idref="s2_1"/></target>
              <fe name="Ingestibles" id="s2_f1_e1"><fenode idref="s1_1"/></fe>
            </frame>
          </frames>
        </sem>
      </s>
    </subcorpus>
    <s id="s3">
      <graph root="s3_1"><terminals><t id="s3_1" word="Schön"/></terminals></graph>
    </s>
  </body>
</corpus>
