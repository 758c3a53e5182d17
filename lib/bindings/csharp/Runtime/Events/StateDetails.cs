using System;
using System.Collections.Generic;
using Lockstep.Native;

namespace Lockstep
{
    /// <summary>The game's state between two turns. The game may keep it.</summary>
    public readonly struct Snapshot
    {
        internal Snapshot(lstep_snapshot raw, byte[] bytes)
        {
            Bytes = bytes;
            NextTurn = raw.next_turn;
            VoidFrom = Turn.Optional(raw.void_from);
        }

        /// <summary>What some peer's game gave. Check the bytes before use.</summary>
        public ReadOnlyMemory<byte> Bytes { get; }

        /// <summary>The turn that follows this state.</summary>
        public ulong NextTurn { get; }

        /// <summary>If this peer has run turns that do not stand, the first of them.</summary>
        public ulong? VoidFrom { get; }
    }

    /// <summary>How much of a snapshot has arrived.</summary>
    public readonly struct SnapshotProgress
    {
        private readonly lstep_progress raw;

        internal SnapshotProgress(lstep_progress raw) => this.raw = raw;

        /// <summary>
        /// The peer that sends it, or <see cref="Session.NoPeer"/> if the fetch is called off.
        /// </summary>
        public uint From => raw.from;

        /// <summary>The bytes that have arrived.</summary>
        public ulong DoneBytes => raw.done_bytes;

        /// <summary>The bytes in all.</summary>
        public ulong TotalBytes => raw.total_bytes;
    }

    /// <summary>
    /// A request to make one world the same as another. See <see cref="Worlds"/>.
    /// </summary>
    public readonly struct WorldCopy
    {
        private readonly lstep_world_copy raw;

        internal WorldCopy(lstep_world_copy raw) => this.raw = raw;

        /// <summary>The world to read.</summary>
        public int From => (int)raw.from;

        /// <summary>The world to overwrite. It is never the verified one.</summary>
        public int To => (int)raw.to;
    }

    /// <summary>
    /// The first difference between the hashes that peers reported. The game may keep it.
    /// </summary>
    public sealed class Desync
    {
        internal unsafe Desync(lstep_desync* raw)
        {
            Turn = raw->turn;
            Peers = new ReadOnlySpan<uint>(raw->peers, (int)raw->peer_count).ToArray();
            Section = Utf8.Decode(raw->section);
            RightHash = raw->right_hash;
            WrongHash = raw->wrong_hash;
        }

        /// <summary>The turn after which the states differ.</summary>
        public ulong Turn { get; }

        /// <summary>The peers that differ from the majority. A replay names none.</summary>
        public IReadOnlyList<uint> Peers { get; }

        /// <summary>The first section that differs.</summary>
        public string Section { get; }

        /// <summary>The majority's hash, or the recorded one.</summary>
        public ulong RightHash { get; }

        /// <summary>The hash of the first peer that differs.</summary>
        public ulong WrongHash { get; }
    }
}
