<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="bank" tilewidth="64" tileheight="68" tilecount="1" columns="1">
 <tileoffset x="0" y="36" />
 <image source="bank.png" width="64" height="68" />
 <tile id="0">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
</tileset>
