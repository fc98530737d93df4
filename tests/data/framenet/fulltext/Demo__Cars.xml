<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<?xml-stylesheet type="text/xsl" href="fullText.xsl"?>
<fullTextAnnotation xsi:schemaLocation="../schema/fullText.xsd" xmlns="http://framenet.icsi.berkeley.edu" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
    <header>
        <corpus description="Sentences written for the tests" name="Demo" ID="1">
            <document description="Two car makers" name="Cars" ID="7"/>
        </corpus>
    </header>
    <sentence corpID="1" docID="7" sentNo="1" paragNo="1" aPos="0" ID="101">
        <text>BMW bought Rover .</text>
        <annotationSet cDate="03/02/2024 10:00:00 UTC Sat" status="UNANN" ID="201">
            <layer rank="1" name="PENN">
                <label end="2" start="0" name="NP"/>
                <label end="9" start="4" name="VVD"/>
                <label end="15" start="11" name="NP"/>
                <label end="17" start="17" name="sent"/>
            </layer>
            <layer rank="1" name="NER">
                <label end="2" start="0" name="organization"/>
            </layer>
        </annotationSet>
        <annotationSet cDate="03/02/2024 10:00:00 UTC Sat" luID="2966" luName="buy.v" frameID="171" frameName="Commerce_buy" status="MANUAL" ID="202">
            <layer rank="1" name="Target">
                <label cBy="demo" end="9" start="4" name="Target"/>
            </layer>
            <layer rank="1" name="FE">
                <label cBy="demo" feID="1328" bgColor="FF0000" fgColor="FFFFFF" end="2" start="0" name="Buyer"/>
                <label cBy="demo" feID="1331" end="15" start="11" name="Goods"/>
                <label cBy="demo" itype="INI" name="Seller"/>
            </layer>
            <layer rank="1" name="GF">
                <label end="2" start="0" name="Ext"/>
                <label end="15" start="11" name="Obj"/>
            </layer>
            <layer rank="1" name="Verb"/>
        </annotationSet>
    </sentence>
    <sentence corpID="1" docID="7" sentNo="2" paragNo="1" aPos="19" ID="102">
        <text>Škoda 🚗 gave its plan up , sadly .</text>
        <annotationSet cDate="03/02/2024 10:00:00 UTC Sat" status="UNANN" ID="203">
            <layer rank="1" name="PENN">
                <label end="4" start="0" name="NP"/>
                <label end="11" start="8" name="VVD"/>
                <label end="20" start="17" name="nn"/>
                <label end="15" start="13" name="PP$"/>
            </layer>
        </annotationSet>
        <annotationSet cDate="03/02/2024 10:00:00 UTC Sat" luID="9001" luName="give up.v" frameID="2031" frameName="Abandonment" status="MANUAL" ID="204">
            <layer rank="1" name="FE">
                <label end="4" start="0" name="Agent"/>
                <label end="6" start="6" name="Agent"/>
                <label end="20" start="13" name="Theme"/>
                <label end="90" start="80" name="Time"/>
            </layer>
            <layer rank="2" name="FE">
                <label end="15" start="13" name="Agent"/>
            </layer>
            <layer rank="1" name="Target">
                <label end="23" start="22" name="Target"/>
                <label end="11" start="8" name="Target"/>
            </layer>
        </annotationSet>
        <annotationSet cDate="03/02/2024 10:00:00 UTC Sat" cxnID="3" cxnName="Aside" status="MANUAL" ID="205">
            <layer rank="1" name="CE">
                <label end="31" start="27" name="Comment"/>
            </layer>
        </annotationSet>
        <annotationSet cDate="03/02/2024 10:00:00 UTC Sat" luID="9002" luName="abandon.v" frameID="2031" frameName="Abandonment" status="UNANN" ID="206">
            <layer rank="1" name="Target">
                <label end="11" start="8" name="Target"/>
            </layer>
            <layer rank="1" name="FE"/>
        </annotationSet>
    </sentence>
</fullTextAnnotation>
