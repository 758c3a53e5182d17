<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepStartOptions" inherits="Resource">
	<brief_description>The settings for [method LockstepSession.start].</brief_description>
	<description>The settings for [method LockstepSession.start]. A property that is 0 has its default.</description>
	<members>
		<member name="mode" type="int" enum="Lockstep.Mode">Whether turns wait for the players or follow a clock.</member>
		<member name="turn_us" type="int">The length of a turn in microseconds. The default in clock mode is 50,000.</member>
		<member name="turn_deadline_ms" type="int">In wait mode, the longest that a turn waits. The default is no limit.</member>
		<member name="first_id" type="int">The first ID that a command creates. Lower IDs are the map's. The default is 1.</member>
		<member name="seed" type="int">The seed that every peer gets. The default is a random one.</member>
		<member name="load_deadline_ms" type="int">A peer that takes longer to load is removed. The default is 300,000.</member>
		<member name="hint_peers_max" type="int">With more predicting players than this, they do not send their input straight to each other. The default is 16.</member>
	</members>
</class>
