using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Lockstep.Tests
{
    internal static class Checks
    {
        public const int Side = 128, OtherSide = 129;

        public static void True(bool condition)
        {
            if (!condition)
                throw new InvalidOperationException("a check is false");
        }

        public static void Equal<T>(T expected, T found)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, found))
                throw new InvalidOperationException($"expected {expected}, and found {found}");
        }

        public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> found) =>
            Equal(string.Join(",", expected), string.Join(",", found));

        public static T Throws<T>(Action action)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown) when (thrown.GetType() == typeof(T))
            {
                return thrown;
            }
            throw new InvalidDataException($"no {typeof(T).Name} was thrown");
        }

        public static LockstepException Refused(Result result, Action action)
        {
            LockstepException refusal = Throws<LockstepException>(action);
            Equal(result, refusal.Result);
            return refusal;
        }

        // Debian's Mono lacks ReadOnlySpan's indexer; see Spans.cs in the binding.
        public static T First<T>(this ReadOnlySpan<T> span) =>
            System.Runtime.InteropServices.MemoryMarshal.GetReference(span.Slice(0, 1));

        public static byte[] Bytes(params byte[] bytes) => bytes;

        // A busy machine must not look like a crash.
        public static SessionConfig Loopback(string name, SessionFlags flags = 0) => new()
        {
            Flags = flags,
            Game = "tests 1",
            Name = name,
            BindAddress = "127.0.0.1",
            SilenceMs = 20_000,
            JoinMs = 60_000,
        };

        public static Session Offline(SessionFlags flags = 0) => new Session(
            new SessionConfig { Flags = SessionFlags.Offline | flags, Game = "tests 1" });

        // A match of one, just after Loaded.
        public static Session Started(StartOptions? options = null, SessionFlags flags = 0)
        {
            Session session = Offline(flags);
            session.Host();
            session.SetSides(new[] { new MapSide(Side) });
            session.SetReady();
            session.Start(options);
            Await(session, SessionEventType.Start);
            session.Loaded();
            return session;
        }

        // Polls up to the next event of a type. The other sessions' events are discarded.
        public static SessionEvent Await(
            Session session, SessionEventType type, params Session[] others)
        {
            for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 60; session.Wait(1))
            {
                while (session.Poll(out SessionEvent e))
                {
                    if (e.Type == type)
                        return e;
                    if (e.Type == SessionEventType.Ended)
                        throw new InvalidDataException($"before {type}: {e.Notice.Text}");
                }
                Array.ForEach(others, Drain);
            }
            throw new TimeoutException($"no {type} event came");
        }

        public static void Until(Func<bool> isDone, params Session[] sessions)
        {
            for (var clock = Stopwatch.StartNew(); !isDone(); System.Threading.Thread.Sleep(1))
            {
                True(clock.Elapsed.TotalSeconds < 60);
                Array.ForEach(sessions, Drain);
            }
        }

        public static SessionEvent RunTurn(Session session)
        {
            session.EndTurn(Side, session.GetSide(Side).OpenTurn);
            return Await(session, SessionEventType.Turn);
        }

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }

        public static void InFolder(Action<string> test)
        {
            string folder = Path.Combine(Path.GetTempPath(), $"lockstep \u00e9 {Guid.NewGuid()}");
            Directory.CreateDirectory(folder);
            try
            {
                test(folder);
            }
            finally
            {
                Directory.Delete(folder, recursive: true);
            }
        }

        private static void Drain(Session session)
        {
            while (session.Poll(out _))
            {
            }
        }
    }
}
