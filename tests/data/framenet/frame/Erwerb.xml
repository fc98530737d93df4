<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<frame name="Erwerb" ID="2" xmlns="http://framenet.icsi.berkeley.edu">
    <FE coreType="Core" name="Empfänger" ID="14"/>
    <FE coreType="Core" name="Sache" ID="15"/>
    <lexUnit POS="V" name="erwerben.v" ID="24"/>
</frame>
