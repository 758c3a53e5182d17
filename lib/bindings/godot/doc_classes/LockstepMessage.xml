<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepMessage" inherits="RefCounted">
	<brief_description>A message from another peer.</brief_description>
	<description>A message from another peer.</description>
	<members>
		<member name="from" type="int">The peer that sent it.</member>
		<member name="bytes" type="PackedByteArray">What it sent.</member>
	</members>
</class>
