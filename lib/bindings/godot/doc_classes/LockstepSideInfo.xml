<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepSideInfo" inherits="RefCounted">
	<brief_description>The state of a side.</brief_description>
	<description>The state of a side.</description>
	<members>
		<member name="player" type="int">The side's number.</member>
		<member name="flags" type="int" enum="Lockstep.SideFlags" is_bitfield="true">The side's flags.</member>
		<member name="state" type="int" enum="Lockstep.SideState">Whether it is open, played, absent or automatic.</member>
		<member name="peer" type="int">The peer that plays it. For an automatic side that is the coordinator.</member>
		<member name="commandable" type="bool">Whether this peer can give it commands and input now.</member>
		<member name="open_turn" type="int">The next turn that it may end.</member>
		<member name="reserved_for" type="String">The name of the absent player for whom it is kept, if any.</member>
		<member name="reserved_key" type="PackedByteArray">That player's public key, or zeros if the side is not reserved.</member>
	</members>
</class>
