<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepPauseInfo" inherits="RefCounted">
	<brief_description>A change of the pause or the speed.</brief_description>
	<description>A change of the pause or the speed.</description>
	<members>
		<member name="by" type="int">The peer that made the change.</member>
		<member name="paused" type="bool">Whether the match is now paused.</member>
		<member name="speed_percent" type="int">The rate of turns, where 100 is normal.</member>
	</members>
</class>
