<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<semTypes xmlns="http://framenet.icsi.berkeley.edu">
    <semType name="Ding" ID="90"/>
    <semType name="Belebt" ID="91">
        <superType supID="90" superTypeName="Ding"/>
    </semType>
</semTypes>
