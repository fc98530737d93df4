<?xml version='1.0' encoding='UTF-8'?>
<corpus corpusname="test"><body><s id="a4">
  <graph root="a4_500">
   <terminals>
    <t id="a4_0" word="The"/>
    <t id="a4_1" word="mayor"/>
    <t id="a4_2" word="died"/>
    <t id="a4_3" word="."/>
   </terminals>
   <nonterminals>
    <nt id="a4_500" cat="S"><edge label="-" idref="a4_0"/><edge label="-" idref="a4_1"/><edge label="-" idref="a4_2"/><edge label="-" idref="a4_3"/></nt>
   </nonterminals>
  </graph>
  <sem>
   <frames>
    <frame name="Death" id="a4_f0">
     <target><fenode idref="a4_2"/></target>
     <fe name="Protagonist"><fenode idref="a4_0"/><fenode idref="a4_1"/></fe>
    </frame>
   </frames>
  </sem>
 </s>
 <s id="a9">
  <graph root="a9_500">
   <terminals>
    <t id="a9_0" word="Rover"/>
    <t id="a9_1" word="bought"/>
    <t id="a9_2" word="BMW"/>
    <t id="a9_3" word="."/>
   </terminals>
   <nonterminals>
    <nt id="a9_500" cat="S"><edge label="-" idref="a9_0"/><edge label="-" idref="a9_1"/><edge label="-" idref="a9_2"/><edge label="-" idref="a9_3"/></nt>
   </nonterminals>
  </graph>
  <sem>
   <frames>
    <frame name="Commerce_buy" id="a9_f0">
     <target><fenode idref="a9_1"/></target>
     <fe name="Buyer"><fenode idref="a9_0"/></fe>
     <fe name="Goods"><fenode idref="a9_2"/></fe>
    </frame>
   </frames>
  </sem>
 </s>
 <s id="a2">
  <graph root="a2_500">
   <terminals>
    <t id="a2_0" word="Police"/>
    <t id="a2_1" word="found"/>
    <t id="a2_2" word="the"/>
    <t id="a2_3" word="mayor"/>
    <t id="a2_4" word="on"/>
    <t id="a2_5" word="Monday"/>
    <t id="a2_6" word="."/>
   </terminals>
   <nonterminals>
    <nt id="a2_500" cat="S"><edge label="-" idref="a2_0"/><edge label="-" idref="a2_1"/><edge label="-" idref="a2_2"/><edge label="-" idref="a2_3"/><edge label="-" idref="a2_4"/><edge label="-" idref="a2_5"/><edge label="-" idref="a2_6"/></nt>
   </nonterminals>
  </graph>
  <sem>
   <frames/>
  </sem>
 </s>
 <s id="a7">
  <graph root="a7_500">
   <terminals>
    <t id="a7_0" word="A"/>
    <t id="a7_1" word="sniper"/>
    <t id="a7_2" word="had"/>
    <t id="a7_3" word="killed"/>
    <t id="a7_4" word="him"/>
    <t id="a7_5" word="quickly"/>
    <t id="a7_6" word="."/>
   </terminals>
   <nonterminals>
    <nt id="a7_500" cat="S"><edge label="-" idref="a7_0"/><edge label="-" idref="a7_1"/><edge label="-" idref="a7_2"/><edge label="-" idref="a7_3"/><edge label="-" idref="a7_4"/><edge label="-" idref="a7_5"/><edge label="-" idref="a7_6"/></nt>
   </nonterminals>
  </graph>
  <sem>
   <frames>
    <frame name="Killing" id="a7_f0">
     <target><fenode idref="a7_3"/></target>
     <fe name="Killer"><fenode idref="a7_0"/><fenode idref="a7_1"/></fe>
     <fe name="Victim"><fenode idref="a7_4"/></fe>
     <fe name="Manner"><fenode idref="a7_5"/></fe>
    </frame>
    <frame name="Anaphora" id="a7_f1">
     <target><fenode idref="a7_4"/></target>
     <fe name="Antecedent"><fenode idref="a2_2"/><fenode idref="a2_3"/></fe>
    </frame>
   </frames>
  </sem>
 </s>
 <s id="a1">
  <graph root="a1_500">
   <terminals>
    <t id="a1_0" word="BMW"/>
    <t id="a1_1" word="took"/>
    <t id="a1_2" word="over"/>
    <t id="a1_3" word="Rover"/>
    <t id="a1_4" word="."/>
   </terminals>
   <nonterminals>
    <nt id="a1_500" cat="S"><edge label="-" idref="a1_0"/><edge label="-" idref="a1_1"/><edge label="-" idref="a1_2"/><edge label="-" idref="a1_3"/><edge label="-" idref="a1_4"/></nt>
   </nonterminals>
  </graph>
  <sem>
   <frames>
    <frame name="Unknown" id="a1_f0">
     <target><fenode idref="a1_1"/><fenode idref="a1_2"/></target>
    </frame>
   </frames>
  </sem>
 </s>
 <s id="a5">
  <graph root="a5_500">
   <terminals>
    <t id="a5_0" word="BMW"/>
    <t id="a5_1" word="-LRB-"/>
    <t id="a5_2" word="of"/>
    <t id="a5_3" word="Munich"/>
    <t id="a5_4" word="-RRB-"/>
    <t id="a5_5" word="bought"/>
    <t id="a5_6" word="``"/>
    <t id="a5_7" word="Rover"/>
    <t id="a5_8" word="''"/>
    <t id="a5_9" word="in"/>
    <t id="a5_10" word="1994"/>
    <t id="a5_11" word="."/>
   </terminals>
   <nonterminals>
    <nt id="a5_500" cat="S"><edge label="-" idref="a5_0"/><edge label="-" idref="a5_1"/><edge label="-" idref="a5_2"/><edge label="-" idref="a5_3"/><edge label="-" idref="a5_4"/><edge label="-" idref="a5_5"/><edge label="-" idref="a5_6"/><edge label="-" idref="a5_7"/><edge label="-" idref="a5_8"/><edge label="-" idref="a5_9"/><edge label="-" idref="a5_10"/><edge label="-" idref="a5_11"/></nt>
   </nonterminals>
  </graph>
  <sem>
   <frames>
    <frame name="Commerce_buy" id="a5_f0">
     <target><fenode idref="a5_5"/></target>
     <fe name="Buyer"><fenode idref="a5_0"/></fe>
     <fe name="Goods"><fenode idref="a5_7"/></fe>
     <fe name="Time"><fenode idref="a5_9"/><fenode idref="a5_10"/></fe>
    </frame>
   </frames>
  </sem>
 </s>
 </body></corpus>