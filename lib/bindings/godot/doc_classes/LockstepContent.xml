<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepContent" inherits="RefCounted">
	<brief_description>The name of a map or a mod.</brief_description>
	<description>The name of a map or a mod. See [method Lockstep.name_content].</description>
	<members>
		<member name="hash" type="PackedByteArray">The BLAKE2b-256 hash of the item.</member>
		<member name="byte_count" type="int">The size of the item.</member>
	</members>
</class>
