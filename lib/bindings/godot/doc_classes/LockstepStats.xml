<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepStats" inherits="RefCounted">
	<brief_description>Figures about the link and the prediction.</brief_description>
	<description>Figures about the link and the prediction.</description>
	<members>
		<member name="round_trip_us" type="int">The round trip to the coordinator, or on it to the furthest voter.</member>
		<member name="loss_ppm" type="int">The datagrams that are lost on that link, in parts per million.</member>
		<member name="turns_ready" type="int">The turns that have arrived and have not been polled.</member>
		<member name="lead_us" type="int">The time from sending a command to running it.</member>
		<member name="buffer_us" type="int">The delay that the jitter buffer adds.</member>
		<member name="bytes_sent" type="int">The bytes sent, with IP and UDP headers.</member>
		<member name="packets_sent" type="int">The datagrams sent.</member>
		<member name="bytes_received" type="int">The bytes received, with IP and UDP headers.</member>
		<member name="packets_received" type="int">The datagrams received.</member>
		<member name="packets_rejected" type="int">The datagrams that were malformed, forged or repeated.</member>
		<member name="packets_dropped" type="PackedInt64Array">The authentic packets that were ignored, by [enum Lockstep.DropReason].</member>
		<member name="turns_ahead" type="int">How far the predicted world is ahead of the verified one.</member>
		<member name="delay_turns" type="int">How long this peer's input is held back.</member>
		<member name="rewinds" type="int">The number of rollbacks so far.</member>
		<member name="turns_rerun" type="int">The turns that those have run again.</member>
		<member name="late_inputs" type="int">This peer's changes of input that missed the turn that they were meant for.</member>
	</members>
</class>
