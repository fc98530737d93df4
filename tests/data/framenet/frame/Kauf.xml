<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<frame name="Kauf" ID="1" xmlns="http://framenet.icsi.berkeley.edu">
    <definition>&lt;def-root&gt;Ein &lt;fen&gt;Käufer&lt;/fen&gt; erwirbt eine &lt;fen&gt;Ware&lt;/fen&gt;.&lt;/def-root&gt;</definition>
    <FE coreType="Core" name="Käufer" ID="11">
        <definition>Wer bezahlt.</definition>
        <semType name="Belebt" ID="91"/>
    </FE>
    <FE coreType="Core" name="Ware" ID="12"/>
    <FE coreType="Peripheral" name="Preis" ID="13">
        <requiresFE name="Ware" ID="12"/>
    </FE>
    <FEcoreSet>
        <memberFE name="Käufer" ID="11"/>
        <memberFE name="Ware" ID="12"/>
    </FEcoreSet>
    <lexUnit POS="V" name="kaufen.v" ID="21">
        <lexeme POS="V" name="kaufen"/>
    </lexUnit>
    <lexUnit POS="V" name="kaufen ein.v" ID="22">
        <lexeme order="2" breakBefore="true" POS="AVP" name="ein"/>
        <lexeme order="1" headword="true" POS="V" name="kaufen"/>
    </lexUnit>
    <lexUnit status="Problem" POS="V" name="holen.v" ID="23"/>
</frame>
