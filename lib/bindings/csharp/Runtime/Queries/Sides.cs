using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// How a side is driven. The coordinator's game drives a locked, AI or referee side.
    /// </summary>
    [Flags]
    public enum SideFlags
    {
        /// <summary>A peer may claim it.</summary>
        None = 0,

        /// <summary>No turn waits for it, and its commands are sent at once.</summary>
        Locked = LSTEP_SIDE_LOCKED,

        /// <summary>It ends turns like any player.</summary>
        AI = LSTEP_SIDE_AI,

        /// <summary>In wait mode it ends the odd turns, and other sides the even ones.</summary>
        Referee = LSTEP_SIDE_REFEREE,

        /// <summary>A peer may claim it, and it is an AI side while none holds it.</summary>
        StandIn = LSTEP_SIDE_STAND_IN,
    }

    /// <summary>Who drives a side now.</summary>
    public enum SideState
    {
        /// <summary>Nobody.</summary>
        Open = LSTEP_SIDE_OPEN,

        /// <summary>A peer.</summary>
        Controlled = LSTEP_SIDE_CONTROLLED,

        /// <summary>A peer that is silent, and that keeps it for now.</summary>
        Absent = LSTEP_SIDE_ABSENT,

        /// <summary>The coordinator's game.</summary>
        Automatic = LSTEP_SIDE_AUTOMATIC,
    }

    /// <summary>Why a side changed.</summary>
    public enum SideReason
    {
        /// <summary>No reason is given.</summary>
        None = LSTEP_REASON_NONE,

        /// <summary>A peer took it.</summary>
        Claimed = LSTEP_REASON_CLAIMED,

        /// <summary>It was given up.</summary>
        Released = LSTEP_REASON_RELEASED,

        /// <summary>Its peer left.</summary>
        Left = LSTEP_REASON_LEFT,

        /// <summary>Its peer was put out.</summary>
        Kicked = LSTEP_REASON_KICKED,

        /// <summary>Its peer is not heard.</summary>
        Silent = LSTEP_REASON_SILENT,

        /// <summary>Its peer is back.</summary>
        Returned = LSTEP_REASON_RETURNED,

        /// <summary>Its peer was silent for too long.</summary>
        TimedOut = LSTEP_REASON_TIMED_OUT,

        /// <summary>The host added it or changed its flags.</summary>
        Declared = LSTEP_REASON_DECLARED,

        /// <summary>This is the first new turn of a resumed match.</summary>
        Resumed = LSTEP_REASON_RESUMED,
    }

    /// <summary>A side as the map declares it.</summary>
    public readonly struct MapSide
    {
        private readonly lstep_side raw;

        /// <summary>Declares a side, numbered from 128 to 511.</summary>
        public MapSide(int player, SideFlags flags = SideFlags.None) =>
            raw = new lstep_side { player = player, flags = (uint)flags };

        /// <summary>The side's number.</summary>
        public int Player => raw.player;

        /// <summary>How it is driven.</summary>
        public SideFlags Flags => (SideFlags)raw.flags;
    }

    /// <summary>What a side is from this turn on.</summary>
    public readonly struct SideChange
    {
        private readonly lstep_side_change raw;

        internal SideChange(lstep_side_change raw) => this.raw = raw;

        /// <summary>The side's number.</summary>
        public int Player => raw.player;

        /// <summary>How it is driven.</summary>
        public SideFlags Flags => (SideFlags)raw.flags;

        /// <summary>Who drives it.</summary>
        public SideState State => (SideState)raw.state;

        /// <summary>Why it changed.</summary>
        public SideReason Reason => (SideReason)raw.reason;

        /// <summary>Its peer, or none for an open or automatic side.</summary>
        public uint Peer => raw.peer;
    }

    /// <summary>A side as of the last event. The game may keep it.</summary>
    public readonly struct SideInfo
    {
        private readonly lstep_side_info raw;

        internal unsafe SideInfo(lstep_side_info raw, Interner interner)
        {
            this.raw = raw;
            bool isReserved = raw.reserved_for != null;
            ReservedFor = isReserved ? interner.Text(raw.reserved_for) : null;
            ReservedKey = isReserved ? interner.Bytes(raw.reserved_key, LSTEP_KEY_BYTES) : default;
        }

        /// <summary>The side's number.</summary>
        public int Player => raw.player;

        /// <summary>How it is driven.</summary>
        public SideFlags Flags => (SideFlags)raw.flags;

        /// <summary>Who drives it.</summary>
        public SideState State => (SideState)raw.state;

        /// <summary>
        /// The peer that drives it, which for an automatic side is the coordinator.
        /// </summary>
        public uint Peer => raw.peer;

        /// <summary>Whether this peer can give it commands and input now.</summary>
        public bool IsCommandable => raw.commandable != 0;

        /// <summary>The next turn that it may end.</summary>
        public ulong OpenTurn => raw.open_turn;

        /// <summary>The name of the absent player for whom it is reserved, if it is.</summary>
        public string? ReservedFor { get; }

        /// <summary>That player's public key, or nothing.</summary>
        public ReadOnlyMemory<byte> ReservedKey { get; }
    }
}
