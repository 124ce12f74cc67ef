<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="trees" tilewidth="96" tileheight="144" tilecount="3" columns="3">
 <tileoffset x="-16" y="0" />
 <image source="trees.png" width="288" height="144" />
 <tile id="0">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
