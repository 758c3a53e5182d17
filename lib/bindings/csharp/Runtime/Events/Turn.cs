using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// One turn's commands and input. What they hold can be read until the next poll.
    /// </summary>
    public readonly unsafe struct Turn
    {
        private readonly Lease lease;
        private readonly EventBuffers buffers;
        private readonly lstep_turn* raw;

        internal Turn(Lease lease, EventBuffers buffers, lstep_turn* raw)
        {
            this.lease = lease;
            this.buffers = buffers;
            this.raw = raw;
        }

        /// <summary>The turn's number, from 0.</summary>
        public ulong Number => Read().number;

        /// <summary>Whether it is for the predicted world.</summary>
        public bool IsPredicted => (Read().flags & LSTEP_TURN_PREDICTED) != 0;

        /// <summary>Whether a turn of this number has been given before.</summary>
        public bool IsAgain => (Read().flags & LSTEP_TURN_AGAIN) != 0;

        /// <summary>
        /// The sides that change with this turn. Apply these before the commands.
        /// </summary>
        public ReadOnlySpan<SideChange> Changes
        {
            get
            {
                lease.Check();
                return buffers.Changes.Span;
            }
        }

        /// <summary>The commands, in the order in which to run them.</summary>
        public CommandList Commands
        {
            get
            {
                int count = (int)Read().command_count;
                return new CommandList(lease, buffers.Commands, count);
            }
        }

        /// <summary>
        /// What a side holds in this turn, padded with zeros to
        /// <see cref="Library.InputBytesMax"/>.
        /// </summary>
        public ReadOnlySpan<byte> Input(int player)
        {
            using var use = lease.Read();
            return buffers.CopyInput(raw, Arguments.Index(player, Players.End, nameof(player)));
        }

        internal static ulong? Optional(ulong number) =>
            number == LSTEP_TURN_NONE ? (ulong?)null : number;

        private lstep_turn Read()
        {
            using var use = lease.Read();
            return *raw;
        }
    }
}
