using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // The session's copies of what the last poll gave. They are reused, and grow to the largest
    // event so far.
    internal sealed unsafe class EventBuffers
    {
        private readonly Arena<byte> bytes = new Arena<byte>();
        private readonly Arena<ulong> ids = new Arena<ulong>();
        private readonly Arena<int> players = new Arena<int>();
        private readonly Arena<SideChange> changes = new Arena<SideChange>();
        private readonly byte[] inputs = new byte[Players.End * Library.InputBytesMax];

        internal Command[] Commands { get; private set; } = new Command[64];

        internal ReadOnlyMemory<SideChange> Changes { get; private set; }

        internal ReadOnlyMemory<int> WaitingFor { get; private set; }

        internal ReadOnlyMemory<byte> MessageBytes { get; private set; }

        internal Command Dropped { get; private set; }

        // A snapshot or an item of content, once the game has asked for it.
        internal byte[]? LargeBytes { get; set; }

        internal void Load(Lease lease, lstep_event* polled)
        {
            bytes.Reset();
            ids.Reset();
            players.Reset();
            changes.Reset();
            LargeBytes = null;
            if (polled == null)
                return;
            if (polled->turn != null)
                LoadTurn(lease, polled->turn);
            if (polled->dropped != null)
                Dropped = Copy(lease, polled->dropped);
            if (polled->waiting != null)
                WaitingFor = players.Copy(polled->waiting->players, polled->waiting->player_count);
            if (polled->message != null)
                MessageBytes = bytes.Copy(polled->message->bytes, polled->message->byte_count);
        }

        internal Command Copy(Lease lease, lstep_command* command) => new Command(
            lease,
            command,
            bytes.Copy(command->payload, command->payload_size),
            ids.Copy(command->refs, command->ref_count));

        internal ReadOnlySpan<byte> CopyInput(lstep_turn* turn, int player)
        {
            Span<byte> copy = inputs.AsSpan(player * Library.InputBytesMax, Library.InputBytesMax);
            new ReadOnlySpan<byte>(lstep_turn_input(turn, player), copy.Length).CopyTo(copy);
            return copy;
        }

        private void LoadTurn(Lease lease, lstep_turn* turn)
        {
            if (turn->command_count > Commands.Length)
                Commands = new Command[Math.Max(turn->command_count, 2 * Commands.Length)];
            for (uint i = 0; i < turn->command_count; i++)
                Commands[i] = Copy(lease, lstep_turn_command(turn, i));
            Changes = changes.Copy(turn->changes, turn->change_count);
        }
    }
}
