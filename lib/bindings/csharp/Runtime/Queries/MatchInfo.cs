using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>How far a match has got.</summary>
    public enum MatchPhase
    {
        /// <summary>This peer has not joined.</summary>
        None = LSTEP_PHASE_NONE,

        /// <summary>The match has not started.</summary>
        Lobby = LSTEP_PHASE_LOBBY,

        /// <summary>It has started, and the first turn has not come.</summary>
        Loading = LSTEP_PHASE_LOADING,

        /// <summary>Turns are being sealed.</summary>
        Running = LSTEP_PHASE_RUNNING,
    }

    /// <summary>The match as of the last event. The game may keep it.</summary>
    public readonly struct MatchInfo
    {
        private readonly lstep_match_info raw;

        internal unsafe MatchInfo(lstep_match_info raw, Interner interner)
        {
            this.raw = raw;
            Settings = interner.Bytes(raw.settings, raw.settings_size);
        }

        /// <summary>How far it has got.</summary>
        public MatchPhase Phase => (MatchPhase)raw.phase;

        /// <summary>Its ID.</summary>
        public ulong MatchId => raw.match_id;

        /// <summary>The next turn to be polled.</summary>
        public ulong NextTurn => raw.next_turn;

        /// <summary>What the host gave to <see cref="Session.SetSettings"/>.</summary>
        public ReadOnlyMemory<byte> Settings { get; }

        /// <summary>The peer that hosts it.</summary>
        public uint Host => raw.host;

        /// <summary>Whether it goes on from a save.</summary>
        public bool IsResumed => raw.resumed != 0;

        /// <summary>Whether it is paused.</summary>
        public bool IsPaused => raw.paused != 0;

        /// <summary>The turn rate, where 100 is normal.</summary>
        public uint SpeedPercent => raw.speed_percent;

        /// <summary>Whether this peer can find no coordinator.</summary>
        public bool IsCutOff => raw.cut_off != 0;

        /// <summary>How many peers it has.</summary>
        public int PeerCount => (int)raw.peer_count;

        /// <summary>In the lobby: how many peers the start waits for.</summary>
        public int UnreadyCount => (int)raw.unready_count;

        /// <summary>Whether it admits new players.</summary>
        public bool IsJoinable => raw.joinable != 0;

        /// <summary>Whether a peer that joins now may pause.</summary>
        public bool GuestsMayPause => raw.guests_may_pause != 0;
    }
}
