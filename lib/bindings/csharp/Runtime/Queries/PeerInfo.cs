using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>What is true of a peer.</summary>
    [Flags]
    public enum PeerFlags
    {
        /// <summary>None of these.</summary>
        None = 0,

        /// <summary>It only watches.</summary>
        Observer = LSTEP_PEER_OBSERVER,

        /// <summary>It is ready to start.</summary>
        Ready = LSTEP_PEER_READY,

        /// <summary>It has made its world.</summary>
        Loaded = LSTEP_PEER_LOADED,

        /// <summary>It is not being heard.</summary>
        Silent = LSTEP_PEER_SILENT,

        /// <summary>It votes when a coordinator is elected.</summary>
        Voter = LSTEP_PEER_VOTER,

        /// <summary>It is the host.</summary>
        Host = LSTEP_PEER_HOST,

        /// <summary>It is the coordinator.</summary>
        Coordinator = LSTEP_PEER_COORDINATOR,

        /// <summary>Its state differs from the majority's.</summary>
        Desynced = LSTEP_PEER_DESYNCED,

        /// <summary>It may pause the match.</summary>
        MayPause = LSTEP_PEER_MAY_PAUSE,
    }

    /// <summary>A peer as of the last event. The game may keep it.</summary>
    public readonly struct PeerInfo
    {
        private readonly lstep_peer_info raw;

        internal unsafe PeerInfo(lstep_peer_info raw, Interner interner)
        {
            this.raw = raw;
            Name = interner.Text(raw.name);
            Data = interner.Bytes(raw.data, raw.data_size);
            Key = interner.Bytes(raw.key, Identity.ByteCount);
        }

        /// <summary>Its number. Keep that out of the game's state.</summary>
        public uint Peer => raw.peer;

        /// <summary>What is true of it.</summary>
        public PeerFlags Flags => (PeerFlags)raw.flags;

        /// <summary>Its lowest side, or <see cref="Players.Observer"/> if it has none.</summary>
        public int Player => raw.player;

        /// <summary>Its name, which has no control characters.</summary>
        public string Name { get; }

        /// <summary>What it gave to <see cref="Session.SetPeerData"/>.</summary>
        public ReadOnlyMemory<byte> Data { get; }

        /// <summary>Its public key, which is zeros in a replay.</summary>
        public ReadOnlyMemory<byte> Key { get; }

        /// <summary>Its round trip to the coordinator, or 0 until that is measured.</summary>
        public uint RoundTripUs => raw.round_trip_us;

        /// <summary>How far its game is behind the coordinator's last turn.</summary>
        public uint LagTurns => raw.lag_turns;

        /// <summary>How much of the match's content it lacks.</summary>
        public uint ContentBytesMissing => raw.content_bytes_missing;
    }
}
