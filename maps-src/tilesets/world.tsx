<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="world" tilewidth="16" tileheight="16" tilecount="380" columns="20">
 <properties>
  <property name="grass_tile" type="int" value="119"/>
  <property name="map_tileset_size" type="int" value="360"/>
 </properties>
 <image source="world.png" width="320" height="304"/>
 <tile id="10">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="95">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-2"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="grass" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="166">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="167">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="168">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="169">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="170">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="171">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="172">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="173">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="174">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="175">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="176">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="177">
  <properties>
   <property name="water" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="178">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="179">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="180">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="181">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="182">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="183">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="184">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="185">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="186">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="187">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="188">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="189">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="190">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="192">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="193">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="194">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="195">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="198">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="199">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="200">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="201">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="202">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="203">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="204">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="205">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="206">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="207">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="door" type="bool" value="true"/>
   <property name="layer" propertytype="Layer" value="floor-1"/>
  </properties>
 </tile>
 <tile id="210">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="211">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="212">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="214">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="215">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="216">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="220">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="222">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="223">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="224">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="225">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="232">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="241">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="242">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="245">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="246">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="247">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="248">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="253">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="261">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="276">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="277">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="door" type="bool" value="true"/>
   <property name="layer" propertytype="Layer" value="floor-1"/>
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
   <property name="water" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="ledge" propertytype="Direction" value="down"/>
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="ledge" propertytype="Direction" value="down"/>
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="ledge" propertytype="Direction" value="down"/>
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="layer" propertytype="Layer" value="obstacle"/>
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
   <property name="water" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
   <property name="water" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
   <property name="water" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
   <property name="water" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="layer" propertytype="Layer" value="bridge"/>
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="layer" propertytype="Layer" value="floor-1"/>
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="layer" propertytype="Layer" value="connector"/>
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="treasure" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="requires" value="cut"/>
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="requires" value="key"/>
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="ge_collide_down" type="bool" value="true"/>
   <property name="layer" propertytype="Layer" value="connector"/>
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="layer" propertytype="Layer" value="save-point"/>
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="push" propertytype="Direction" value="up"/>
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="push" propertytype="Direction" value="down"/>
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="push" propertytype="Direction" value="left"/>
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="push" propertytype="Direction" value="right"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="path" type="corner" tile="0">
   <wangcolor name="path" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="3" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="21" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="40" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="41" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="42" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="43" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="44" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="paving" type="corner" tile="5">
   <wangcolor name="paving" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="5" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="7" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="8" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="45" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="46" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="47" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="water" type="corner" tile="10">
   <wangcolor name="water" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="10" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="12" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="13" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="ice" type="corner" tile="15">
   <wangcolor name="ice" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="15" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="16" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="17" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="38" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="55" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="56" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="57" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="hill" type="corner" tile="60">
   <wangcolor name="hill" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="62" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="63" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="64" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="82" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="84" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="100" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="101" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="102" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="103" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="104" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="terrace" type="corner" tile="65">
   <wangcolor name="terrace" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="65" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="66" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="67" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="68" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="89" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="105" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="106" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="107" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="108" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="rock" type="corner" tile="70">
   <wangcolor name="rock" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="70" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="71" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="72" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="73" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="90" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="91" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="92" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="93" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="94" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="110" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="111" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="112" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="frame" type="corner" tile="75">
   <wangcolor name="frame" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="75" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="77" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="78" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="79" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="95" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="96" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="97" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="98" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="99" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="115" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="116" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="117" wangid="0,0,0,0,0,0,0,1"/>
  </wangset>
  <wangset name="pool" type="corner" tile="133">
   <wangcolor name="pool" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="133" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="134" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="135" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="136" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="137" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="153" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="154" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="155" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="156" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="157" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="173" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="174" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="175" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="177" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
