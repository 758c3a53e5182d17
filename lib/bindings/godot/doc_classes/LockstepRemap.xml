<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepRemap" inherits="RefCounted">
	<brief_description>A table that swaps IDs.</brief_description>
	<description>A table that swaps IDs. It never changes, so any number of threads may apply it at once.</description>
	<methods>
		<method name="create" qualifiers="static">
			<return type="LockstepRemap" />
			<param index="0" name="ranges" type="LockstepRange[]" />
			<description>Makes a table from ranges in any order. Returns [code]null[/code] if their sources overlap, or if they are not all IDs.</description>
		</method>
		<method name="map">
			<return type="int" />
			<param index="0" name="id" type="int" />
			<description>Returns what one ID becomes. An ID in no range stays as it is.</description>
		</method>
		<method name="apply">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<description>Rewrites the array in place, without copying it.</description>
		</method>
		<method name="apply_strided">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="bytes" type="PackedByteArray" />
			<param index="1" name="offset" type="int" />
			<param index="2" name="stride" type="int" />
			<param index="3" name="count" type="int" />
			<description>Rewrites [param count] IDs of 8 bytes in place. The first is at [param offset], and each is [param stride] bytes after the last.</description>
		</method>
		<method name="get_ranges">
			<return type="LockstepRange[]" />
			<description>Returns the ranges, sorted and with neighbours merged.</description>
		</method>
	</methods>
</class>
