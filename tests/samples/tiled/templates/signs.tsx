<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="signs" tilewidth="16" tileheight="16" tilecount="2" columns="0">
 <tile id="0">
  <image width="128" height="32" source="../art/diamonds.png"/>
  <objectgroup>
   <object id="1" x="2" y="1" width="6" height="4"/>
   <object id="2" x="0" y="16">
    <polygon points="0,0 16,0 16,-8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="100"/>
   <frame tileid="4" duration="200"/>
  </animation>
 </tile>
 <tile id="4">
  <image width="24" height="40" source="../art/tall-letter.png"/>
 </tile>
</tileset>
