<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<lexUnit POS="V" name="kaufen.v" ID="21" frame="Kauf" frameID="1" xmlns="http://framenet.icsi.berkeley.edu">
    <header/>
    <subCorpus name="Beispiele">
        <sentence sentNo="0" aPos="0" ID="301">
            <text>Wir kaufen Brot .</text>
            <annotationSet status="UNANN" ID="401">
                <layer rank="1" name="BNC"/>
            </annotationSet>
            <annotationSet status="MANUAL" ID="402">
                <layer rank="1" name="FE">
                    <label feID="11" end="2" start="0" name="Käufer"/>
                    <label feID="12" end="14" start="11" name="Ware"/>
                </layer>
                <layer rank="1" name="Target">
                    <label end="9" start="4" name="Target"/>
                </layer>
            </annotationSet>
        </sentence>
        <sentence sentNo="0" aPos="0" ID="302">
            <text>bmw bought  Rover.</text>
        </sentence>
    </subCorpus>
</lexUnit>
