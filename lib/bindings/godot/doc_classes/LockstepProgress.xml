<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepProgress" inherits="RefCounted">
	<brief_description>How much of a snapshot has arrived.</brief_description>
	<description>How much of a snapshot has arrived.</description>
	<members>
		<member name="from" type="int">The peer that sends it, or 0 if the transfer was called off.</member>
		<member name="done_bytes" type="int">The bytes that have arrived.</member>
		<member name="total_bytes" type="int">The size of the transfer.</member>
	</members>
</class>
