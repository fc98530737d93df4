<?xml version="1.0" encoding="UTF-8"?>
<entailment-corpus challenge="2">
<pair id="1" entailment="YES" task="IE">
<t>Police found the mayor on Monday. A sniper had killed him quickly.</t>
<h>The mayor died.</h>
</pair>
<pair id="2" entailment="NO" task="IR">
<t>BMW (of Munich) bought "Rover" in 1994.</t>
<h>Rover bought BMW.</h>
</pair>
<pair id="3" entailment="YES" task="QA">
<t>BMW (of Munich) bought "Rover" in 1994.</t>
<h>BMW took over Rover.</h>
</pair>
</entailment-corpus>
