<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="wilds" tilewidth="80" tileheight="112" tilecount="30" columns="10">
 <tileoffset x="-8" y="4" />
 <properties>
  <property name="emissiveMap" type="file" value="wilds-glow.png" />
 </properties>
 <image source="wilds.png" width="800" height="336" />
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
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="shape" value="card" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="shape" value="flat" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="shape" value="flat" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="shape" value="flat" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="shape" value="flat" />
   <property name="solid" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="height" type="float" value="1.25" />
   <property name="shape" value="box" />
  </properties>
 </tile>
</tileset>
