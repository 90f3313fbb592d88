<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="palette" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="palette.png" width="128" height="64"/>
 <tile id="0">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-1"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="layer" propertytype="Layer" value="bridge"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="layer" propertytype="Layer" value="save-point"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="layer" propertytype="Layer" value="transition-1"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="layer" propertytype="Layer" value="transition"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="treasure" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="grass" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="door" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="requires" value="cut"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="requires" value="key"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="door" type="bool" value="false"/>
   <property name="grass" type="bool" value="false"/>
   <property name="ice" type="bool" value="false"/>
   <property name="treasure" type="bool" value="false"/>
   <property name="water" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="ledge" propertytype="Direction" value="up"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="ledge" propertytype="Direction" value="down"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="ledge" propertytype="Direction" value="left"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="ledge" propertytype="Direction" value="right"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="push" propertytype="Direction" value="up"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="push" propertytype="Direction" value="down"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="push" propertytype="Direction" value="left"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="push" propertytype="Direction" value="right"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="ge_collide_up" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="ge_collide_down" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="ge_collide_left" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="ge_collide_right" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
