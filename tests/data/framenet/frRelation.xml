<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<frameRelations xmlns="http://framenet.icsi.berkeley.edu">
    <frameRelationType name="Inheritance">
        <frameRelation superFrameName="Erwerb" subFrameName="Kauf">
            <FERelation superFEName="Empfänger" subFEName="Käufer"/>
            <FERelation superFEName="Sache" subFEName="Ware"/>
        </frameRelation>
    </frameRelationType>
</frameRelations>
