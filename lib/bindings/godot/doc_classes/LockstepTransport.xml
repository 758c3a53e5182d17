<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepTransport" inherits="RefCounted">
	<brief_description>Carries a session's encrypted datagrams over the game's own network, which may lose, repeat and reorder them.</brief_description>
	<description>Carries a session's encrypted datagrams over the game's own network, which may lose, repeat and reorder them. Extend it with [method _send] and [method _receive], and set [member LockstepConfig.transport]. The session then has [constant Lockstep.NO_THREAD], so these methods run only within the game's own calls to it. They may not call the session.</description>
	<methods>
		<method name="_send" qualifiers="virtual">
			<return type="bool" />
			<param index="0" name="datagram" type="LockstepDatagram" />
			<description>Sends a datagram. Return [code]false[/code] only if there is no room now, and the library will try again.</description>
		</method>
		<method name="_receive" qualifiers="virtual">
			<return type="LockstepDatagram" />
			<description>Returns the next datagram that has arrived, or [code]null[/code].</description>
		</method>
		<method name="_list_addresses" qualifiers="virtual">
			<return type="Array" />
			<description>With [constant Lockstep.TRANSPORT_IP], this may return the machine's own addresses, each as a [PackedByteArray].</description>
		</method>
	</methods>
	<members>
		<member name="flags" type="int" enum="Lockstep.TransportFlags" is_bitfield="true">Any of the [enum Lockstep.TransportFlags].</member>
		<member name="datagram_bytes_max" type="int">The largest datagram, which is at least 1,024. The default is 1,200.</member>
	</members>
</class>
