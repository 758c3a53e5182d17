<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepDatagram" inherits="RefCounted">
	<brief_description>What a [LockstepTransport] carries.</brief_description>
	<description>What a [LockstepTransport] carries.</description>
	<members>
		<member name="bytes" type="PackedByteArray">The encrypted datagram.</member>
		<member name="remote" type="PackedByteArray">The other peer's address, which must name the same peer on every machine.</member>
		<member name="local" type="PackedByteArray">With [constant Lockstep.TRANSPORT_IP], this machine's address. It may be left empty.</member>
		<member name="hop_limit" type="int">With [constant Lockstep.TRANSPORT_IP], the time to live, or 0 for the usual one.</member>
	</members>
</class>
