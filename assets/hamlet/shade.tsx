<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="shade" tilewidth="224" tileheight="96" tilecount="8" columns="4">
 <tileoffset x="-16" y="24" />
 <image source="shade.png" width="896" height="192" />
 <tile id="0">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
</tileset>
