<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="props" tilewidth="64" tileheight="96" tilecount="12" columns="6">
 <image source="props.png" width="384" height="192" />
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
 <tile id="3">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="shape" value="card" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="shape" value="card" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="shape" value="card" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="shape" value="card" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="shape" value="card" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="shape" value="flat" />
  </properties>
 </tile>
</tileset>
