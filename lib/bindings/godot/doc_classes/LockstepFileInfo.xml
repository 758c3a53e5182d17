<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepFileInfo" inherits="RefCounted">
	<brief_description>What a recording or a save holds.</brief_description>
	<description>What a recording or a save holds.</description>
	<members>
		<member name="format" type="int">The version of the file's format.</member>
		<member name="match_id" type="int">The number that names the match.</member>
		<member name="first_turn" type="int">The first turn in the file.</member>
		<member name="end_turn" type="int">One more than the last turn in the file.</member>
		<member name="command_count" type="int">The number of commands.</member>
		<member name="cut_bytes" type="int">The bytes that are missing or unfinished at the end, or 0 if the file is whole.</member>
		<member name="snapshot_count" type="int">The number of snapshots.</member>
		<member name="side_count" type="int">The number of sides.</member>
		<member name="mode" type="int" enum="Lockstep.Mode">The match's mode.</member>
		<member name="turn_us" type="int">The length of a turn in microseconds.</member>
		<member name="game" type="String">The game's name and version.</member>
		<member name="kind" type="int" enum="Lockstep.FileKind">Whether it is a recording or a save.</member>
	</members>
</class>
