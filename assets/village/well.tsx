<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="well" tilewidth="64" tileheight="96" tilecount="4" columns="4">
 <properties>
  <property name="depthMap" type="file" value="well-depth.png" />
  <property name="depthRange" type="string" value="-0.25, 1.32" />
 </properties>
 <image source="well.png" width="256" height="96" />
 <tile id="0">
  <properties>
   <property name="shape" value="depth" />
   <property name="solid" type="bool" value="true" />
   <property name="yaws" type="int" value="4" />
  </properties>
 </tile>
</tileset>
