using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using static Lockstep.Tests.Checks;

namespace Lockstep.Tests
{
    internal static class MisuseTests
    {
        public static void EveryMemberOfADisposedSessionThrows()
        {
            Session session = Started();
            session.Dispose();
            session.Dispose();
            int count = 0;
            foreach (MethodInfo method in typeof(Session).GetMethods())
            {
                // Reflection cannot pass a span, and a Sequence calls nothing until it is read.
                Type[] types = method.GetParameters().Select(each => each.ParameterType).ToArray();
                if (method.DeclaringType != typeof(Session) || method.Name == "Dispose" ||
                    types.Any(type => type.IsByRefLike) || method.ReturnType.IsGenericType)
                {
                    continue;
                }
                object?[] arguments = types.Select(type => type == typeof(string) ? "x" : null)
                    .ToArray<object?>();
                var thrown =
                    Throws<TargetInvocationException>(() => method.Invoke(session, arguments));
                Equal(typeof(ObjectDisposedException), thrown.InnerException.GetType());
                count++;
            }
            True(count > 50);
            Throws<ObjectDisposedException>(() => session.Submit(Side, Bytes(1)));
            Throws<ObjectDisposedException>(() => session.Sides.GetEnumerator().MoveNext());
        }

        public static void NothingOfAnEventOutlivesItsPoll() =>
            CheckExpiry<InvalidOperationException>(session => session.Poll(out _));

        public static void NothingOfAnEventOutlivesItsSession() =>
            CheckExpiry<ObjectDisposedException>(session => session.Dispose());

        // The payload is large enough for the C library to unmap it when it is freed.
        public static void ASpanIsStillReadableAfterDispose()
        {
            byte[] payload = Enumerable.Repeat((byte)7, 1 << 20).ToArray();
            var limits = new Limits { CommandBytesMax = 1 << 20 };
            var config = new SessionConfig { Flags = SessionFlags.Offline, Limits = limits };
            using var session = new Session(config);
            session.Host();
            session.SetSides(new[] { new MapSide(Side) });
            session.SetReady();
            session.Start();
            Await(session, SessionEventType.Start);
            session.Loaded();
            session.Submit(Side, payload);
            ReadOnlySpan<byte> kept = RunTurn(session).Turn.Commands[0].Payload;
            session.Dispose();
            Collect();
            True(kept.SequenceEqual(payload));
        }

        public static void AnEventKeepsItsForgottenSessionAlive()
        {
            SessionEvent e = TurnOfAForgottenSession();
            Collect();
            Equal(9, e.Turn.Commands[0].Payload.First());
            True(!e.Remap.IsEmpty);
        }

        public static void ADetailOfAnotherTypeThrows()
        {
            using Session session = Started();
            SessionEvent e = RunTurn(session);
            int count = 0;
            foreach (PropertyInfo detail in typeof(SessionEvent).GetProperties()
                .Where(detail => detail.Name is not ("Type" or "Remap" or "Turn")))
            {
                string message = Throws<TargetInvocationException>(() => detail.GetValue(e))
                    .InnerException.Message;
                Equal($"An event of type Turn has no {detail.Name}.", message);
                count++;
            }
            True(count > 10);
        }

        public static void DefaultValuesThrow()
        {
            Throws<InvalidOperationException>(() => _ = default(SessionEvent).Type);
            Throws<InvalidOperationException>(() => _ = default(Turn).Changes.Length);
            Throws<InvalidOperationException>(() => _ = default(Command).Payload.Length);
            Throws<InvalidOperationException>(() => _ = default(CommandList)[0]);
        }

        public static void BadArgumentsAreRefused()
        {
            using Session session = Started();
            Turn turn = RunTurn(session).Turn;
            Throws<ArgumentOutOfRangeException>(() => _ = turn.Commands[0]);
            Throws<ArgumentOutOfRangeException>(() => turn.Input(-1));
            Throws<ArgumentOutOfRangeException>(() => turn.Input(Players.End));
            Throws<ArgumentOutOfRangeException>(() => session.Submit(Side, null, null, -1));
            Throws<ArgumentOutOfRangeException>(() => session.Wait(-2));
            Throws<ArgumentOutOfRangeException>(() => session.Stats.PacketsDropped((DropReason)16));
            Throws<ArgumentException>(() => session.ReportState(0, "a\0b", 1));
            Throws<ArgumentException>(() => _ = new Session(new SessionConfig { Name = "a\0b" }));
            Throws<ArgumentNullException>(() => session.Save(null!));
            Throws<System.Text.EncoderFallbackException>(() => session.Save("\ud800"));
            Throws<ArgumentException>(() => _ = new Identity(new byte[31]));
            Throws<ArgumentException>(() => _ = new ContentName(new byte[33], 1));
            Throws<ArgumentException>(() => _ = new TransportAddress(new byte[33]));
        }

        public static void ARefusalHasItsResultAndItsSentence()
        {
            using Session session = Started();
            LockstepException refusal = Refused(Result.NotFound, () => session.GetSide(200));
            Equal("the map has no side 200", refusal.Message);
            Refused(Result.TooBig, () => session.SetInput(Side, new byte[65]));
            Refused(Result.Argument, () => session.ReportState(0, new string('x', 500), 1));
            Refused(Result.State, () => session.DeriveId());
            Refused(Result.State, session.Continue);
            Equal(Result.TooBig, session.TrySubmit(Side, new byte[1 << 20], null, 0, out _));
            True(session.LastError.Contains("command_bytes_max"));
            var config = new SessionConfig { Limits = new Limits { PeersMax = 5000 } };
            refusal = Throws<LockstepException>(() => _ = new Session(config));
            True(refusal.Message.Contains("peers_max"));
        }

        public static void ASecondThreadIsRefusedAndDisposeWaitsForTheFirst()
        {
            using var network = new Network();
            using var entered = new SemaphoreSlim(0);
            using var released = new SemaphoreSlim(0);
            Mailbox mailbox = network.Add(1);
            var config = new SessionConfig { Flags = SessionFlags.NoThread, Transport = mailbox };
            using var session = new Session(config);
            session.Host();
            mailbox.OnReceive = () =>
            {
                mailbox.OnReceive = null;
                entered.Release();
                released.Wait();
            };
            var first = new Thread(() =>
            {
                while (mailbox.OnReceive != null)
                    session.Poll(out _);
            });
            first.Start();
            entered.Wait();
            Throws<InvalidOperationException>(() => _ = session.Self);
            session.Dispose();
            released.Release();
            first.Join();
            Throws<ObjectDisposedException>(() => _ = session.Self);
        }

        private static void CheckExpiry<T>(Action<Session> end)
            where T : Exception
        {
            using Session session = Started();
            session.Submit(Side, Bytes(1), createCount: 1);
            SessionEvent e = RunTurn(session);
            (Turn turn, Remap remap, CommandList commands) = (e.Turn, e.Remap, e.Turn.Commands);
            Command command = commands[0];
            session.Submit(Side, Bytes(2));
            Command pending = session.Pending.Single();
            end(session);
            Throws<T>(() => _ = e.Type);
            Throws<T>(() => _ = e.Turn);
            Throws<T>(() => _ = turn.Number);
            Throws<T>(() => _ = turn.Changes.Length);
            Throws<T>(() => turn.Input(Side));
            Throws<T>(() => remap.Apply(new ulong[1]));
            Throws<T>(() => _ = commands[0]);
            Throws<T>(() => _ = command.Payload.Length);
            Throws<T>(() => _ = command.Refs.Length);
            Throws<T>(() => _ = pending.Payload.Length);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static SessionEvent TurnOfAForgottenSession()
        {
            Session session = Started();
            session.Submit(Side, Bytes(9), createCount: 1);
            return RunTurn(session);
        }
    }
}
