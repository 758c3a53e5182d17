using System;
using Lockstep.Native;

namespace Lockstep
{
    /// <summary>A result, and a sentence that explains it.</summary>
    public readonly struct Notice
    {
        internal unsafe Notice(lstep_notice* raw)
        {
            Result = (Result)raw->result;
            Text = Utf8.Decode(raw->text);
        }

        /// <summary>The kind of failure, or <see cref="Result.Ok"/>.</summary>
        public Result Result { get; }

        /// <summary>One line, with no control characters.</summary>
        public string Text { get; }
    }

    /// <summary>Who holds the next turn up.</summary>
    public readonly struct WaitingInfo
    {
        private readonly Lease lease;
        private readonly lstep_waiting raw;
        private readonly ReadOnlyMemory<int> players;

        internal WaitingInfo(Lease lease, lstep_waiting raw, ReadOnlyMemory<int> players)
        {
            this.lease = lease;
            this.raw = raw;
            this.players = players;
        }

        /// <summary>The turn that waits.</summary>
        public ulong Turn => raw.turn;

        /// <summary>The time that is left, or <see cref="Library.Forever"/>.</summary>
        public uint DeadlineMs => raw.deadline_ms;

        /// <summary>Whether the wait is for peers to load.</summary>
        public bool IsLoading => raw.loading != 0;

        /// <summary>The sides that are waited for, until the next poll.</summary>
        public ReadOnlySpan<int> Players => lease.Span(players);
    }

    /// <summary>
    /// Bytes that a peer has sent beside the turns. Never base the game's state on them.
    /// </summary>
    public readonly struct PeerMessage
    {
        private readonly Lease lease;
        private readonly ReadOnlyMemory<byte> bytes;

        internal PeerMessage(Lease lease, uint from, ReadOnlyMemory<byte> bytes)
        {
            this.lease = lease;
            this.bytes = bytes;
            From = from;
        }

        /// <summary>The peer that sent it.</summary>
        public uint From { get; }

        /// <summary>What it sent, until the next poll.</summary>
        public ReadOnlySpan<byte> Bytes => lease.Span(bytes);
    }

    /// <summary>Messages that this peer was too slow to take.</summary>
    public readonly struct MissedMessages
    {
        private readonly lstep_missed raw;

        internal MissedMessages(lstep_missed raw) => this.raw = raw;

        /// <summary>The peer that sent them.</summary>
        public uint From => raw.from;

        /// <summary>How many are lost.</summary>
        public ulong Count => raw.count;
    }

    /// <summary>A change of the pause or the speed.</summary>
    public readonly struct PauseInfo
    {
        private readonly lstep_pause_info raw;

        internal PauseInfo(lstep_pause_info raw) => this.raw = raw;

        /// <summary>The peer that changed it.</summary>
        public uint By => raw.by;

        /// <summary>Whether the match is paused now.</summary>
        public bool IsPaused => raw.paused != 0;

        /// <summary>The turn rate, where 100 is normal.</summary>
        public uint SpeedPercent => raw.speed_percent;
    }

    /// <summary>Who hosts and who coordinates.</summary>
    public readonly struct Roles
    {
        private readonly lstep_roles raw;

        internal Roles(lstep_roles raw) => this.raw = raw;

        /// <summary>The peer that seals the turns.</summary>
        public uint Coordinator => raw.coordinator;

        /// <summary>The peer that makes the lobby's choices.</summary>
        public uint Host => raw.host;

        /// <summary>It equals <see cref="Coordinator"/> if only the host changed.</summary>
        public uint PreviousCoordinator => raw.previous_coordinator;

        /// <summary>The match's ID, which is new after <see cref="Session.Continue"/>.</summary>
        public ulong MatchId => raw.match_id;
    }
}
