<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepDesync" inherits="RefCounted">
	<brief_description>A difference between the peers' worlds.</brief_description>
	<description>A difference between the peers' worlds.</description>
	<members>
		<member name="turn" type="int">The turn after which they differ.</member>
		<member name="peers" type="PackedInt32Array">The peers that differ from the majority.</member>
		<member name="section" type="String">The name of the first section that differs.</member>
		<member name="right_hash" type="int">The majority's hash.</member>
		<member name="wrong_hash" type="int">The hash of the first of [member peers].</member>
	</members>
</class>
