<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepContentInfo" inherits="RefCounted">
	<brief_description>The state of a map or a mod.</brief_description>
	<description>The state of a map or a mod.</description>
	<members>
		<member name="index" type="int">The item's place in the host's list.</member>
		<member name="content" type="LockstepContent">The item's hash and size.</member>
		<member name="state" type="int" enum="Lockstep.ContentState">How far this peer is from having it.</member>
		<member name="from" type="int">The peer that last served it, or 0.</member>
		<member name="done_bytes" type="int">The bytes that have been fetched.</member>
		<member name="bytes" type="PackedByteArray">The item itself, once it is ready.</member>
	</members>
</class>
