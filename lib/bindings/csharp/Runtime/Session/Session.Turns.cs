using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    // Commands, input and the pace of the turns.
    public sealed unsafe partial class Session
    {
        /// <summary>For <see cref="SetSpeed"/> in a replay: no waiting between turns.</summary>
        public const uint FlatOut = LSTEP_SPEED_FLAT_OUT;

        private static readonly Step<Command> PendingStep = NextPending;

        /// <summary>This peer's commands that have not run, to draw as ghosts.</summary>
        public Sequence<Command> Pending => new Sequence<Command>(this, PendingStep);

        /// <summary>
        /// How far the present is from the shown world's last turn to its next, from 0 to 1.
        /// </summary>
        public double TurnFraction
        {
            get
            {
                using var session = handle.Enter();
                return lstep_turn_fraction(session);
            }
        }

        /// <summary>
        /// Queues a command, and names what it creates at once. It then either runs once on every
        /// peer or comes back in a <c>Dropped</c> event. IDs go in <c>refs</c>, where provisional
        /// ones work too, and never in the payload.
        /// </summary>
        public Receipt Submit(
            int player,
            ReadOnlySpan<byte> payload,
            ReadOnlySpan<ulong> refs = default,
            int createCount = 0)
        {
            Check(TrySubmit(player, payload, refs, createCount, out Receipt receipt));
            return receipt;
        }

        /// <summary>
        /// As <see cref="Submit"/>, but it gives the result, such as <see cref="Result.Full"/>, and
        /// does not throw it.
        /// </summary>
        public Result TrySubmit(
            int player,
            ReadOnlySpan<byte> payload,
            ReadOnlySpan<ulong> refs,
            int createCount,
            out Receipt receipt)
        {
            using var session = handle.Enter();
            fixed (byte* firstByte = &payload.Start())
            fixed (ulong* firstRef = &refs.Start())
            {
                var command = new lstep_command
                {
                    size = (uint)sizeof(lstep_command),
                    player = player,
                    create_count = Arguments.NotNegative(createCount, nameof(createCount)),
                    ref_count = (uint)refs.Length,
                    refs = firstRef,
                    payload = firstByte,
                    payload_size = (uint)payload.Length,
                };
                var raw = new lstep_receipt { size = (uint)sizeof(lstep_receipt) };
                var result = (Result)lstep_submit(session, &command, &raw);
                receipt = new Receipt(raw);
                return result;
            }
        }

        /// <summary>
        /// Sets what a side holds from now on, such as its buttons. Call it before polling, and
        /// never put an ID in it.
        /// </summary>
        public void SetInput(int player, ReadOnlySpan<byte> input) =>
            Check(TrySetInput(player, input));

        /// <summary>
        /// As <see cref="SetInput"/>, but it gives the result, such as
        /// <see cref="Result.NotYours"/>, and does not throw it.
        /// </summary>
        public Result TrySetInput(int player, ReadOnlySpan<byte> input)
        {
            using var session = handle.Enter();
            fixed (byte* first = &input.Start())
                return (Result)lstep_set_input(session, player, first, (nuint)input.Length);
        }

        /// <summary>
        /// Wait mode: withdraws a command whose turn has not been ended. A <c>Dropped</c> event
        /// follows.
        /// </summary>
        public void Cancel(ulong ticket)
        {
            using var session = handle.Enter();
            Check(session, lstep_cancel(session, ticket));
        }

        /// <summary>
        /// Wait mode: sends a side's commands and ends its <see cref="SideInfo.OpenTurn"/>.
        /// </summary>
        public void EndTurn(int player, ulong turn) => Check(TryEndTurn(player, turn));

        /// <summary>
        /// As <see cref="EndTurn"/>, but it gives the result, such as <see cref="Result.TooLate"/>,
        /// and does not throw it.
        /// </summary>
        public Result TryEndTurn(int player, ulong turn)
        {
            using var session = handle.Enter();
            return (Result)lstep_end_turn(session, player, turn);
        }

        /// <summary>
        /// Wait mode: takes back a side's last <see cref="EndTurn"/>, unless the turn is sealed
        /// first.
        /// </summary>
        public void ReopenTurn(int player, ulong turn)
        {
            using var session = handle.Enter();
            Check(session, lstep_reopen_turn(session, player, turn));
        }

        /// <summary>
        /// While they are held, <see cref="Poll"/> keeps turns back and still gives messages.
        /// </summary>
        public void HoldTurns(bool isHeld)
        {
            using var session = handle.Enter();
            Check(session, lstep_hold_turns(session, isHeld ? 1 : 0));
        }

        /// <summary>Stops or restarts the turns, for everyone.</summary>
        public void SetPaused(bool isPaused)
        {
            using var session = handle.Enter();
            Check(session, lstep_pause(session, isPaused ? 1 : 0));
        }

        /// <summary>
        /// Host: says whether a peer may pause. <see cref="NoPeer"/> means all, and those that join
        /// later.
        /// </summary>
        public void AllowPause(uint peer, bool isAllowed)
        {
            using var session = handle.Enter();
            Check(session, lstep_allow_pause(session, peer, isAllowed ? 1 : 0));
        }

        /// <summary>Host, or in a replay: scales the turn rate, where 100 is normal.</summary>
        public void SetSpeed(uint percent)
        {
            using var session = handle.Enter();
            Check(session, lstep_set_speed(session, percent));
        }

        private static bool NextPending(Session owner, ref ulong ticket, out Command command)
        {
            using var session = owner.handle.Enter();
            lstep_command* raw = lstep_pending(session, ticket);
            command = raw == null ? default : owner.buffers.Copy(owner.handle.Lease, raw);
            ticket = Math.Max(ticket, command.Ticket);
            return raw != null;
        }
    }
}
