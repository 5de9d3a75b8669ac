<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="96" columns="12">
 <image source="tiles.png" width="192" height="128"/>
 <tile id="47" type="slope-bottom-right"/>
 <tile id="59" type="one-way"/>
 <tile id="61">
  <animation>
   <frame tileid="61" duration="180"/>
   <frame tileid="62" duration="180"/>
   <frame tileid="63" duration="180"/>
   <frame tileid="64" duration="180"/>
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="180"/>
   <frame tileid="66" duration="180"/>
   <frame tileid="67" duration="180"/>
   <frame tileid="68" duration="180"/>
  </animation>
 </tile>
 <tile id="72">
  <animation>
   <frame tileid="72" duration="1300"/>
   <frame tileid="73" duration="160"/>
  </animation>
 </tile>
 <tile id="76">
  <animation>
   <frame tileid="76" duration="110"/>
   <frame tileid="77" duration="110"/>
   <frame tileid="78" duration="110"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="rock" type="mixed" tile="-1">
   <wangcolor name="rock" color="#625084" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="2" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="4" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="6" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="7" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="8" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="13" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="14" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="16" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="17" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="18" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="19" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="20" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="23" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="24" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="25" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="26" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="31" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="33" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="35" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="36" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="37" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="38" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="39" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="40" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="41" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="42" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="43" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="44" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="45" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="48" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="49" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="50" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="51" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="53" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="54" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="55" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="56" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="57" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="58" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
