<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" spacing="1" tilecount="7" columns="7">
 <image source="tiles.png" width="62" height="8"/>
 <tile id="2" type="slope-bottom-right"/>
 <tile id="3" type="one-way"/>
 <tile id="4" type="empty">
  <animation>
   <frame tileid="4" duration="400"/>
   <frame tileid="5" duration="400"/>
  </animation>
 </tile>
 <tile id="6" type="coin"/>
</tileset>
