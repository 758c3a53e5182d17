using System;
using Lockstep.Native;

namespace Lockstep
{
    /// <summary>
    /// A command in a turn, or one of this peer's that is pending or dropped. Its payload and
    /// references can be read until the next poll.
    /// </summary>
    public readonly struct Command
    {
        private readonly Lease lease;
        private readonly ReadOnlyMemory<byte> payload;
        private readonly ReadOnlyMemory<ulong> refs;

        internal unsafe Command(
            Lease lease,
            lstep_command* raw,
            ReadOnlyMemory<byte> payload,
            ReadOnlyMemory<ulong> refs)
        {
            this.lease = lease;
            this.payload = payload;
            this.refs = refs;
            Player = raw->player;
            CreateCount = (int)raw->create_count;
            FirstId = raw->first_id;
            Ticket = raw->ticket;
        }

        /// <summary>The side that gave it.</summary>
        public int Player { get; }

        /// <summary>How many entities it creates.</summary>
        public int CreateCount { get; }

        /// <summary>
        /// The first entity that it creates, with the others following. It is global in a turn, and
        /// provisional in a pending or dropped command.
        /// </summary>
        public ulong FirstId { get; }

        /// <summary>The receipt's ticket on the peer that sent it, and 0 elsewhere.</summary>
        public ulong Ticket { get; }

        /// <summary>The game's own bytes. Any peer can send any bytes, so check them.</summary>
        public ReadOnlySpan<byte> Payload => lease.Span(payload);

        /// <summary>The entities that it refers to.</summary>
        public ReadOnlySpan<ulong> Refs => lease.Span(refs);
    }

    /// <summary>What <see cref="Session.Submit"/> gives for a command.</summary>
    public readonly struct Receipt
    {
        private readonly lstep_receipt raw;

        internal Receipt(lstep_receipt raw) => this.raw = raw;

        /// <summary>The command's number on this peer, from 1.</summary>
        public ulong Ticket => raw.ticket;

        /// <summary>The provisional ID of the first entity that it creates, or none.</summary>
        public ulong FirstId => raw.first_id;
    }
}
