// Keeps a known number of objects in every kind of place, obeys commands on its input, and then
// ends in the way that its argument names.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

class Twin { }

namespace Zoo {
    class Box<T> { public T Content; }
    class Shelf<T> { public static T[] Items; }
    class Boxed { }
    class Shelved { }
    class Tile { }
    class Link { public Link Next; }
    class Paired { }
    class OnStack { }
    class PerThread { }
    class Handled { }
    class Attached { }
    class Garbage { }
    class Grown { }
    class Abroad { }
    class Outer { public class Inner { public static Inner Only; } }
    struct Pair { public long Number; public Paired Second; }

    static class Keeper {
        [DllImport("libc")] static extern int raise(int signal);
        [DllImport("libc")] static extern IntPtr strlen(IntPtr text);
        [DllImport("libc")] static extern int sigprocmask(int how, long[] set, long[] old);
        [DllImport("__Internal")] static extern void take_shot();

        static List<Box<Boxed>> boxes = new List<Box<Boxed>>();
        static Tile[,] grid;
        static Link chain;
        static Pair pair;
        static ConditionalWeakTable<object, Attached[]> table =
            new ConditionalWeakTable<object, Attached[]>();
        static List<Grown> grown = new List<Grown>();
        static Abroad[] abroad;
        static AppDomain domain;
        [ThreadStatic] static PerThread[] perThread;

        static T[] Many<T>(int count) where T : new() {
            var all = new T[count];
            for (int i = 0; i < count; i++) all[i] = new T();
            return all;
        }

        static void Fill() {
            Shelf<Twin>.Items = Many<Twin>(7);
            Annex.Hall.Open(11);
            for (int i = 0; i < 100; i++) boxes.Add(new Box<Boxed> { Content = new Boxed() });
            Shelf<Shelved>.Items = Many<Shelved>(5000); // in the space for large objects
            grid = new Tile[20, 30];
            for (int i = 0; i < 600; i++) grid[i / 30, i % 30] = new Tile();
            for (int i = 0; i < 1000; i++) chain = new Link { Next = chain };
            pair.Second = new Paired();
            Outer.Inner.Only = new Outer.Inner();
            GCHandle.Alloc(Many<Handled>(13));
            table.Add(boxes, Many<Attached>(17));
            Many<Garbage>(10000);
        }

        static void Hold(object ready) {
            perThread = Many<PerThread>(19);
            var held = Many<OnStack>(23);
            ((ManualResetEvent)ready).Set();
            Thread.Sleep(Timeout.Infinite);
            GC.KeepAlive(held);
        }

        // A thread that has ended leaves no stale reference on a stack.
        static void Aside(ThreadStart work) {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
        }

        static void Grow() {
            for (int i = 0; i < 500; i++) grown.Add(new Grown());
        }

        static void Settle() { abroad = Many<Abroad>(29); }

        // With the signals for suspending it blocked, this thread holds up every collection.
        static void Block() {
            var all = new long[16];
            for (int i = 0; i < all.Length; i++) all[i] = -1;
            sigprocmask(0, all, null);
            Console.WriteLine("blocked");
            Console.ReadLine();
            sigprocmask(1, all, null);
        }

        static void Obey(string command) {
            if (command == "grow") Grow();
            if (command == "collect") for (int i = 0; i < 5000; i++) GC.Collect(0);
            if (command == "shot") take_shot();
            if (command == "spawn") Process.Start("/bin/true").WaitForExit();
            if (command == "load") (domain = AppDomain.CreateDomain("abroad")).DoCallBack(Settle);
            if (command == "unload") AppDomain.Unload(domain);
            Console.WriteLine("done " + command);
            while (command == "spin") Many<Garbage>(10);
            if (command == "block") Block();
        }

        static int Main(string[] args) {
            Aside(Fill);
            var ready = new ManualResetEvent(false);
            new Thread(Hold) { IsBackground = true, Name = "holder" }.Start(ready);
            ready.WaitOne();
            Console.WriteLine("pid " + Process.GetCurrentProcess().Id);
            for (string command; (command = Console.ReadLine()) != null;) Obey(command);

            string ending = args.Length > 0 ? args[0] : "";
            if (ending == "collect") GC.Collect();
            if (ending == "Exit") Environment.Exit(3);
            if (ending == "Exit-in-thread") Aside(() => Environment.Exit(4));
            if (ending == "throw") throw new InvalidOperationException();
            if (ending == "throw-in-thread") Aside(() => { throw new InvalidOperationException(); });
            if (ending == "raise") raise(15);
            if (ending == "crash") strlen((IntPtr)8);
            return 0;
        }
    }
}
