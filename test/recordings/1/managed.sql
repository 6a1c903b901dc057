PRAGMA application_id = 1835820395;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE recording (
    version TEXT NOT NULL,       -- of the memleak that wrote it
    started_at INTEGER NOT NULL, -- Unix time
    address TEXT NOT NULL,       -- of the collector, while it runs
    finished INTEGER NOT NULL,   -- 0 while the collector runs, or if it was killed
    failure TEXT,                -- why the collector gave up: processes yet to end are incomplete
    depth INTEGER NOT NULL,
    transport TEXT NOT NULL,
    unwinder TEXT NOT NULL,
    keep_pools INTEGER NOT NULL,
    managed INTEGER NOT NULL     -- 0 off, 1 shots, 2 shots and allocation sites
);
INSERT INTO recording VALUES('0.1.0',1798187916,'6c2d82393a9115f7333cbe1960666f15',1,NULL,1,'shared','cached',0,2);
CREATE TABLE processes (
    id INTEGER PRIMARY KEY,
    parent_id INTEGER,
    forked INTEGER NOT NULL,     -- began as a copy of its parent, so may have inherited blocks
    pid INTEGER NOT NULL,
    command BLOB NOT NULL,       -- each argument followed by a zero byte
    started REAL NOT NULL,
    ended REAL,
    ending TEXT,                 -- exit, signal, exec or unknown; NULL until it ends
    code INTEGER,                -- the exit status or the signal
    fault_address INTEGER,
    reason TEXT,                 -- why records may be missing, or NULL
    -- As of the last shot or the end. These leave out inherited blocks.
    calls INTEGER NOT NULL DEFAULT 0,
    allocated_bytes INTEGER NOT NULL DEFAULT 0,
    peak_bytes INTEGER NOT NULL DEFAULT 0,
    peak_blocks INTEGER NOT NULL DEFAULT 0,
    peak_seconds REAL NOT NULL DEFAULT 0
);
INSERT INTO processes VALUES(1,NULL,0,26177,X'6d6f6e6f0043616368654c65616b2e65786500310032303000',0.0032009999995352700352,0.047366127999339369125,'exit',0,NULL,NULL,27210,10375150,1479716,6009,0.029999999999999998889);
CREATE TABLE notes (
    process_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (process_id, kind, text)
) WITHOUT ROWID;
INSERT INTO notes VALUES(1,'setting','Mono: MONO_DEBUG=disable_omit_fp');
INSERT INTO notes VALUES(1,'setting','Mono: a full collection with every heap shot');
INSERT INTO notes VALUES(1,'setting','Mono: a profiler that names methods');
CREATE TABLE modules (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,          -- as the loader knows it, without the folder
    path TEXT NOT NULL,          -- the real file
    build_id BLOB,
    symbols TEXT NOT NULL        -- the best that was found: none, exported, table or dwarf
);
INSERT INTO modules VALUES(1,'libmi.so','libmi.so',NULL,'table');
INSERT INTO modules VALUES(2,'mono-sgen','/usr/bin/mono-sgen',X'0bae2a6a9ea657a25993d5de096e10137635c495','exported');
INSERT INTO modules VALUES(3,'libc.so.6','/usr/lib/x86_64-linux-gnu/libc.so.6',X'93ac61ec5a8eb1396f9fbd350e3169a558528a40','exported');
INSERT INTO modules VALUES(4,'ld-linux-x86-64.so.2','/usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2',X'7ebc65e52f2bbea498b4040fa92f7238377aaba9','exported');
CREATE TABLE loads (
    process_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    bias INTEGER NOT NULL,
    PRIMARY KEY (process_id, module_id)
) WITHOUT ROWID;
INSERT INTO loads VALUES(1,2,93967028588544);
INSERT INTO loads VALUES(1,3,139991293358080);
INSERT INTO loads VALUES(1,4,139991296864256);
CREATE TABLE frames (
    id INTEGER PRIMARY KEY,
    module_id INTEGER,           -- NULL for generated code
    address INTEGER NOT NULL     -- inside the call instruction; 0 for the allocation function
);
INSERT INTO frames VALUES(1,1,0);
INSERT INTO frames VALUES(2,2,3396493);
INSERT INTO frames VALUES(3,3,851364);
INSERT INTO frames VALUES(4,3,516908);
INSERT INTO frames VALUES(5,3,517159);
INSERT INTO frames VALUES(6,1,0);
INSERT INTO frames VALUES(7,2,3396666);
INSERT INTO frames VALUES(8,1,0);
INSERT INTO frames VALUES(9,2,3396429);
INSERT INTO frames VALUES(10,3,1264589);
INSERT INTO frames VALUES(11,3,483834);
INSERT INTO frames VALUES(12,3,486558);
INSERT INTO frames VALUES(13,3,481483);
INSERT INTO frames VALUES(14,3,1261551);
INSERT INTO frames VALUES(15,3,1262751);
INSERT INTO frames VALUES(16,3,486652);
INSERT INTO frames VALUES(17,3,566617);
INSERT INTO frames VALUES(18,3,552706);
INSERT INTO frames VALUES(19,3,553440);
INSERT INTO frames VALUES(20,4,68786);
INSERT INTO frames VALUES(21,4,146010);
INSERT INTO frames VALUES(22,4,12794);
INSERT INTO frames VALUES(23,3,544720);
INSERT INTO frames VALUES(24,3,517089);
INSERT INTO frames VALUES(25,4,44217);
INSERT INTO frames VALUES(26,4,44952);
INSERT INTO frames VALUES(27,4,10495);
INSERT INTO frames VALUES(28,4,46059);
INSERT INTO frames VALUES(29,4,16681);
INSERT INTO frames VALUES(30,4,17067);
INSERT INTO frames VALUES(31,4,13185);
INSERT INTO frames VALUES(32,1,0);
INSERT INTO frames VALUES(33,2,2444916);
INSERT INTO frames VALUES(34,3,542144);
CREATE TABLE names (
    frame_id INTEGER NOT NULL,
    level INTEGER NOT NULL,
    function TEXT,
    symbol TEXT,                 -- the mangled name, where it differs
    file TEXT,
    line INTEGER,
    PRIMARY KEY (frame_id, level)
) WITHOUT ROWID;
INSERT INTO names VALUES(1,0,'malloc',NULL,NULL,NULL);
INSERT INTO names VALUES(2,0,'monoeg_malloc',NULL,NULL,NULL);
INSERT INTO names VALUES(6,0,'calloc',NULL,NULL,NULL);
INSERT INTO names VALUES(7,0,'monoeg_g_calloc',NULL,NULL,NULL);
INSERT INTO names VALUES(8,0,'realloc',NULL,NULL,NULL);
INSERT INTO names VALUES(9,0,'monoeg_realloc',NULL,NULL,NULL);
INSERT INTO names VALUES(12,0,'getdelim',NULL,NULL,NULL);
INSERT INTO names VALUES(13,0,'_IO_file_doallocate',NULL,NULL,NULL);
INSERT INTO names VALUES(16,0,'getdelim',NULL,NULL,NULL);
INSERT INTO names VALUES(17,0,'pthread_getattr_np',NULL,NULL,NULL);
INSERT INTO names VALUES(19,0,'pthread_attr_setaffinity_np',NULL,NULL,NULL);
INSERT INTO names VALUES(22,0,'_dl_exception_create',NULL,NULL,NULL);
INSERT INTO names VALUES(31,0,'_dl_exception_create_format',NULL,NULL,NULL);
INSERT INTO names VALUES(32,0,'new',NULL,NULL,NULL);
INSERT INTO names VALUES(34,0,'_IO_str_overflow',NULL,NULL,NULL);
CREATE TABLE stacks (
    id INTEGER PRIMARY KEY,
    caller_id INTEGER,
    frame_id INTEGER NOT NULL,
    truncated INTEGER NOT NULL   -- outer frames are missing; the same along the whole chain
);
INSERT INTO stacks VALUES(1,NULL,2,1);
INSERT INTO stacks VALUES(2,1,1,1);
INSERT INTO stacks VALUES(3,NULL,15,1);
INSERT INTO stacks VALUES(4,3,1,1);
INSERT INTO stacks VALUES(5,NULL,10,1);
INSERT INTO stacks VALUES(6,5,1,1);
INSERT INTO stacks VALUES(7,NULL,28,1);
INSERT INTO stacks VALUES(8,7,1,1);
INSERT INTO stacks VALUES(9,NULL,14,1);
INSERT INTO stacks VALUES(10,9,1,1);
INSERT INTO stacks VALUES(11,NULL,7,1);
INSERT INTO stacks VALUES(12,11,6,1);
INSERT INTO stacks VALUES(13,NULL,20,1);
INSERT INTO stacks VALUES(14,13,6,1);
INSERT INTO stacks VALUES(15,NULL,5,1);
INSERT INTO stacks VALUES(16,15,1,1);
INSERT INTO stacks VALUES(17,NULL,26,1);
INSERT INTO stacks VALUES(18,17,1,1);
INSERT INTO stacks VALUES(19,NULL,21,1);
INSERT INTO stacks VALUES(20,19,1,1);
INSERT INTO stacks VALUES(21,NULL,25,1);
INSERT INTO stacks VALUES(22,21,6,1);
INSERT INTO stacks VALUES(23,NULL,27,1);
INSERT INTO stacks VALUES(24,23,1,1);
INSERT INTO stacks VALUES(25,NULL,30,1);
INSERT INTO stacks VALUES(26,25,1,1);
INSERT INTO stacks VALUES(27,NULL,9,1);
INSERT INTO stacks VALUES(28,27,8,1);
INSERT INTO stacks VALUES(29,NULL,23,1);
INSERT INTO stacks VALUES(30,29,1,1);
INSERT INTO stacks VALUES(31,NULL,4,1);
INSERT INTO stacks VALUES(32,31,1,1);
INSERT INTO stacks VALUES(33,NULL,24,1);
INSERT INTO stacks VALUES(34,33,8,1);
INSERT INTO stacks VALUES(35,NULL,11,1);
INSERT INTO stacks VALUES(36,35,1,1);
INSERT INTO stacks VALUES(37,NULL,17,1);
INSERT INTO stacks VALUES(38,37,8,1);
INSERT INTO stacks VALUES(39,NULL,18,1);
INSERT INTO stacks VALUES(40,39,6,1);
INSERT INTO stacks VALUES(41,NULL,19,1);
INSERT INTO stacks VALUES(42,41,8,1);
INSERT INTO stacks VALUES(43,NULL,22,1);
INSERT INTO stacks VALUES(44,43,1,1);
INSERT INTO stacks VALUES(45,NULL,13,1);
INSERT INTO stacks VALUES(46,45,1,1);
INSERT INTO stacks VALUES(47,NULL,12,1);
INSERT INTO stacks VALUES(48,47,1,1);
INSERT INTO stacks VALUES(49,NULL,3,1);
INSERT INTO stacks VALUES(50,49,1,1);
INSERT INTO stacks VALUES(51,NULL,16,1);
INSERT INTO stacks VALUES(52,51,8,1);
INSERT INTO stacks VALUES(53,NULL,34,1);
INSERT INTO stacks VALUES(54,53,1,1);
INSERT INTO stacks VALUES(55,NULL,29,1);
INSERT INTO stacks VALUES(56,55,1,1);
INSERT INTO stacks VALUES(57,NULL,31,1);
INSERT INTO stacks VALUES(58,57,1,1);
INSERT INTO stacks VALUES(59,NULL,33,1);
INSERT INTO stacks VALUES(60,59,32,1);
CREATE TABLE crash_frames (
    process_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    frame_id INTEGER,
    span INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    PRIMARY KEY (process_id, position)
) WITHOUT ROWID;
CREATE TABLE sites (
    process_id INTEGER NOT NULL,
    stack_id INTEGER NOT NULL,
    calls INTEGER NOT NULL,
    allocated_bytes INTEGER NOT NULL,
    peak_blocks INTEGER NOT NULL,    -- its share at the moment of the process's peak
    peak_bytes INTEGER NOT NULL,
    failed_calls INTEGER NOT NULL,
    failed_size INTEGER NOT NULL,    -- the largest size refused; unsigned 64 bits
    PRIMARY KEY (process_id, stack_id)
) WITHOUT ROWID;
INSERT INTO sites VALUES(1,2,9346,8480418,3889,732444,0,0);
INSERT INTO sites VALUES(1,4,6,352,6,352,0,0);
INSERT INTO sites VALUES(1,6,1,216,1,216,0,0);
INSERT INTO sites VALUES(1,8,1,120,1,120,0,0);
INSERT INTO sites VALUES(1,10,6,3249,6,3249,0,0);
INSERT INTO sites VALUES(1,12,16170,1438189,2082,732510,0,0);
INSERT INTO sites VALUES(1,14,3,864,3,864,0,0);
INSERT INTO sites VALUES(1,16,106,2250,4,207,0,0);
INSERT INTO sites VALUES(1,18,1,46,1,46,0,0);
INSERT INTO sites VALUES(1,20,6,226,1,46,0,0);
INSERT INTO sites VALUES(1,22,1,1270,1,1270,0,0);
INSERT INTO sites VALUES(1,24,2,80,2,80,0,0);
INSERT INTO sites VALUES(1,26,1,2304,1,2304,0,0);
INSERT INTO sites VALUES(1,28,1374,349040,10,5984,0,0);
INSERT INTO sites VALUES(1,30,3,72,1,24,0,0);
INSERT INTO sites VALUES(1,32,121,12100,0,0,0,0);
INSERT INTO sites VALUES(1,34,15,1074,0,0,0,0);
INSERT INTO sites VALUES(1,36,9,4248,0,0,0,0);
INSERT INTO sites VALUES(1,38,6,192,0,0,0,0);
INSERT INTO sites VALUES(1,40,6,912,0,0,0,0);
INSERT INTO sites VALUES(1,42,6,192,0,0,0,0);
INSERT INTO sites VALUES(1,44,5,335,0,0,0,0);
INSERT INTO sites VALUES(1,46,4,10240,0,0,0,0);
INSERT INTO sites VALUES(1,48,3,360,0,0,0,0);
INSERT INTO sites VALUES(1,50,2,65632,0,0,0,0);
INSERT INTO sites VALUES(1,52,2,480,0,0,0,0);
INSERT INTO sites VALUES(1,54,2,600,0,0,0,0);
INSERT INTO sites VALUES(1,56,1,8,0,0,0,0);
INSERT INTO sites VALUES(1,58,1,81,0,0,0,0);
CREATE TABLE timeline (
    process_id INTEGER NOT NULL,
    seconds REAL NOT NULL,
    live_blocks INTEGER NOT NULL,
    live_bytes INTEGER NOT NULL,
    calls INTEGER NOT NULL,           -- running totals, so that any two points give a rate
    allocated_bytes INTEGER NOT NULL,
    resident_bytes INTEGER,
    PRIMARY KEY (process_id, seconds)
) WITHOUT ROWID;
INSERT INTO timeline VALUES(1,0.047182558999338652938,1041,596134,27210,10375150,15843328);
CREATE TABLE shots (
    id INTEGER PRIMARY KEY,
    process_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    cause TEXT NOT NULL,         -- end, request, timer, signal or program
    seconds REAL NOT NULL,
    pause REAL NOT NULL,         -- how long the process stood still
    scanned INTEGER NOT NULL,
    caveat TEXT,                 -- why it is unscanned, or less exact than usual
    blocks INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    -- Resident memory, where known: the whole, and the parts in live blocks and in the rest of the
    -- allocator's heap. What remains is other mappings.
    resident_bytes INTEGER,
    resident_live_bytes INTEGER,
    resident_slack_bytes INTEGER,
    UNIQUE (process_id, number)
);
INSERT INTO shots VALUES(1,1,1,'end',0.037037926999801129568,0.010641407999726792965,1,NULL,1041,596134,15843328,570822,1288762);
CREATE TABLE records (
    shot_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    stack_id INTEGER NOT NULL,
    kind TEXT NOT NULL,          -- definite, indirect, possible, reachable or unscanned
    inherited INTEGER NOT NULL,
    intended INTEGER NOT NULL,   -- marked through memleak.h, and so reachable
    blocks INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    indirect_blocks INTEGER NOT NULL, -- lost through these definitely lost blocks
    indirect_bytes INTEGER NOT NULL,
    oldest_age REAL NOT NULL,
    mean_age REAL NOT NULL,
    newest_age REAL NOT NULL,
    class TEXT,                  -- by the vtable that most of the blocks begin with
    step_id INTEGER,             -- the last step of the path that leads to most of the blocks
    PRIMARY KEY (shot_id, number)
) WITHOUT ROWID;
INSERT INTO records VALUES(1,0,2,'reachable',0,0,736,21138,0,0,0.037037926999801129568,0.036168361782409827465,0.0070379269998011306785,NULL,2);
INSERT INTO records VALUES(1,1,4,'reachable',0,0,6,352,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,4);
INSERT INTO records VALUES(1,2,6,'reachable',0,0,1,216,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,6);
INSERT INTO records VALUES(1,3,8,'reachable',0,0,1,120,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,8);
INSERT INTO records VALUES(1,4,10,'reachable',0,0,6,3249,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,10);
INSERT INTO records VALUES(1,5,12,'reachable',0,0,132,563005,0,0,0.037037926999801129568,0.027037926999801127625,0.0070379269998011306785,NULL,12);
INSERT INTO records VALUES(1,6,2,'indirect',0,0,1,14,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,NULL);
INSERT INTO records VALUES(1,7,2,'definite',0,0,25,633,1,14,0.037037926999801129568,0.027437926999801132144,0.0070379269998011306785,NULL,NULL);
INSERT INTO records VALUES(1,8,14,'reachable',0,0,3,864,0,0,0.037037926999801129568,0.030371260333134461606,0.017037926999801129152,NULL,14);
INSERT INTO records VALUES(1,9,16,'reachable',0,0,2,133,0,0,0.037037926999801129568,0.032037926999801132066,0.027037926999801127625,NULL,17);
INSERT INTO records VALUES(1,10,18,'reachable',0,0,1,46,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,20);
INSERT INTO records VALUES(1,11,20,'reachable',0,0,1,46,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,22);
INSERT INTO records VALUES(1,12,12,'definite',0,0,113,1880,6,376,0.037037926999801129568,0.018188369477677233942,0.0070379269998011306785,NULL,NULL);
INSERT INTO records VALUES(1,13,22,'reachable',0,0,1,1270,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,23);
INSERT INTO records VALUES(1,14,24,'reachable',0,0,2,80,0,0,0.037037926999801129568,0.027037926999801127625,0.017037926999801129152,NULL,25);
INSERT INTO records VALUES(1,15,26,'possible',0,0,1,2304,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,27);
INSERT INTO records VALUES(1,16,12,'indirect',0,0,5,248,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,NULL);
INSERT INTO records VALUES(1,17,28,'reachable',0,0,2,384,0,0,0.037037926999801129568,0.037037926999801129568,0.037037926999801129568,NULL,30);
INSERT INTO records VALUES(1,18,28,'indirect',0,0,1,128,0,0,0.0070379269998011306785,0.0070379269998011306785,0.0070379269998011306785,NULL,NULL);
INSERT INTO records VALUES(1,19,30,'reachable',0,0,1,24,0,0,0.027037926999801127625,0.027037926999801127625,0.027037926999801127625,NULL,31);
CREATE TABLE classes (
    shot_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    objects INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    step_id INTEGER,
    PRIMARY KEY (shot_id, number)
) WITHOUT ROWID;
INSERT INTO classes VALUES(1,33,'System.RuntimeType',161,7728,36);
INSERT INTO classes VALUES(1,34,'System.AppDomainSetup',1,200,38);
INSERT INTO classes VALUES(1,35,'System.AppDomain',1,160,40);
INSERT INTO classes VALUES(1,36,'System.Threading.InternalThread',3,984,43);
INSERT INTO classes VALUES(1,37,'System.Threading.Thread',3,240,44);
INSERT INTO classes VALUES(1,38,'System.Collections.Generic.Dictionary<System.String,CacheItem>',1,80,46);
INSERT INTO classes VALUES(1,39,'System.Globalization.TextInfo',1,80,48);
INSERT INTO classes VALUES(1,40,'System.Threading.ExecutionContext',3,240,50);
INSERT INTO classes VALUES(1,41,'System.String[]',22,1952,53);
INSERT INTO classes VALUES(1,42,'System.Collections.Hashtable',20,1600,58);
INSERT INTO classes VALUES(1,43,'System.Threading.Tasks.Task',1,80,60);
INSERT INTO classes VALUES(1,44,'System.Collections.Generic.Dictionary<System.Int32,System.Threading.Tasks.Task>',1,80,62);
INSERT INTO classes VALUES(1,45,'System.Threading.Tasks.Task<System.Int32>',1,80,64);
INSERT INTO classes VALUES(1,46,'System.Collections.Generic.Dictionary<System.Int32,System.Text.Encoding>',1,80,66);
INSERT INTO classes VALUES(1,47,'System.String',188,6920,68);
INSERT INTO classes VALUES(1,48,'System.Runtime.Remoting.Contexts.Context',1,96,70);
INSERT INTO classes VALUES(1,49,'System.Collections.Generic.GenericEqualityComparer<System.String>',1,16,72);
INSERT INTO classes VALUES(1,50,'System.Object',9,144,74);
INSERT INTO classes VALUES(1,51,'System.NullConsoleDriver',1,16,76);
INSERT INTO classes VALUES(1,52,'System.Collections.Generic.GenericEqualityComparer<System.Int32>',1,16,78);
INSERT INTO classes VALUES(1,53,'System.Char[]',6,7288,80);
INSERT INTO classes VALUES(1,54,'System.Byte[]',30,7448,82);
INSERT INTO classes VALUES(1,55,'Microsoft.Win32.SafeHandles.SafeFileHandle',3,96,87);
INSERT INTO classes VALUES(1,56,'System.Globalization.CalendarData',1,160,88);
INSERT INTO classes VALUES(1,57,'System.OutOfMemoryException',1,160,90);
INSERT INTO classes VALUES(1,58,'System.NullReferenceException',1,160,92);
INSERT INTO classes VALUES(1,59,'System.StackOverflowException',1,160,94);
INSERT INTO classes VALUES(1,60,'System.Globalization.CultureData',1,160,96);
INSERT INTO classes VALUES(1,61,'System.Int32[]',8,1808,99);
INSERT INTO classes VALUES(1,62,'System.UInt64[]',2,736,101);
INSERT INTO classes VALUES(1,63,'System.Globalization.CultureInfo',1,256,103);
INSERT INTO classes VALUES(1,64,'System.Globalization.NumberFormatInfo',1,256,104);
INSERT INTO classes VALUES(1,65,'System.Globalization.CalendarData[]',1,256,106);
INSERT INTO classes VALUES(1,66,'System.Threading.ContextCallback',1,128,108);
INSERT INTO classes VALUES(1,67,'System.Collections.Hashtable.bucket[]',20,2560,110);
INSERT INTO classes VALUES(1,68,'System.Threading.ThreadStart',2,256,113);
INSERT INTO classes VALUES(1,69,'System.Action<System.Object>',1,128,115);
INSERT INTO classes VALUES(1,70,'System.Func<System.Threading.Tasks.Task.ContingentProperties>',1,128,117);
INSERT INTO classes VALUES(1,71,'System.Predicate<System.Threading.Tasks.Task>',1,128,119);
INSERT INTO classes VALUES(1,72,'System.Predicate<System.Object>',1,128,121);
INSERT INTO classes VALUES(1,73,'System.IO.StreamWriter',1,128,123);
INSERT INTO classes VALUES(1,74,'System.Collections.Generic.Dictionary.Entry<System.Int32,System.Text.Encoding>[]',1,128,125);
INSERT INTO classes VALUES(1,75,'System.IO.FileStream',3,384,126);
INSERT INTO classes VALUES(1,76,'System.IO.UnexceptionalStreamWriter',2,256,127);
INSERT INTO classes VALUES(1,77,'System.SByte[]',1,48,129);
INSERT INTO classes VALUES(1,78,'System.Int16[]',1,80,131);
INSERT INTO classes VALUES(1,79,'System.Reflection.RuntimeConstructorInfo',2,80,133);
INSERT INTO classes VALUES(1,80,'System.Threading.ThreadHelper',1,40,135);
INSERT INTO classes VALUES(1,81,'System.Threading.Tasks.TaskFactory',1,40,137);
INSERT INTO classes VALUES(1,82,'System.IO.Stream.NullStream',1,40,139);
INSERT INTO classes VALUES(1,83,'System.MonoTypeInfo',2,64,141);
INSERT INTO classes VALUES(1,84,'Session',20,640,142);
INSERT INTO classes VALUES(1,85,'System.IO.TextReader.SyncTextReader',1,32,144);
INSERT INTO classes VALUES(1,86,'CacheLeak.<Main>c__AnonStorey0',1,32,146);
INSERT INTO classes VALUES(1,87,'System.Boolean[]',1,40,148);
INSERT INTO classes VALUES(1,88,'System.Runtime.Serialization.SafeSerializationManager',3,168,150);
INSERT INTO classes VALUES(1,89,'System.IO.TextWriter.SyncTextWriter',2,112,151);
INSERT INTO classes VALUES(1,90,'System.Text.UTF8Encoding',1,56,153);
INSERT INTO classes VALUES(1,91,'System.Text.UTF8Encoding.UTF8EncodingSealed',1,56,155);
INSERT INTO classes VALUES(1,92,'System.Text.UTF8Encoding.UTF8Encoder',1,56,157);
INSERT INTO classes VALUES(1,93,'System.Collections.Generic.Dictionary.Entry<System.String,CacheItem>[]',1,1072,158);
INSERT INTO classes VALUES(1,94,'CacheItem',20,480,159);
INSERT INTO classes VALUES(1,95,'System.IO.TextReader.NullTextReader',1,24,161);
INSERT INTO classes VALUES(1,96,'System.Text.DecoderReplacementFallback',3,72,163);
INSERT INTO classes VALUES(1,97,'System.Text.EncoderReplacementFallback',3,72,165);
INSERT INTO classes VALUES(1,98,'CacheLeak.<Main>c__AnonStorey1',1,24,167);
INSERT INTO classes VALUES(1,99,'System.Text.ASCIIEncoding.ASCIIEncodingSealed',1,48,169);
INSERT INTO classes VALUES(1,100,'System.Text.ASCIIEncoding',1,48,171);
INSERT INTO classes VALUES(1,101,'System.IO.TextWriter.NullTextWriter',1,48,173);
INSERT INTO classes VALUES(1,102,'System.Text.DecoderNLS',1,48,176);
INSERT INTO classes VALUES(1,103,'System.Text.EncoderNLS',2,96,178);
INSERT INTO classes VALUES(1,104,'System.IO.StreamReader.NullStreamReader',1,96,180);
INSERT INTO classes VALUES(1,105,'System.IO.UnexceptionalStreamReader',1,96,181);
CREATE TABLE roots (
    shot_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    managed INTEGER NOT NULL,
    kind TEXT NOT NULL,          -- global, static (a managed field), stack, tls, mapping or other
    name TEXT NOT NULL,          -- a global's or field's bare name; any other kind describes itself
    retained_blocks INTEGER,     -- what this root alone keeps alive; NULL if not measured
    retained_bytes INTEGER,
    PRIMARY KEY (shot_id, number)
) WITHOUT ROWID;
INSERT INTO roots VALUES(1,20,0,'other','the dynamic loader',NULL,NULL);
INSERT INTO roots VALUES(1,21,0,'other','the dynamic loader',NULL,NULL);
INSERT INTO roots VALUES(1,22,0,'other','unnamed data of mono-sgen',NULL,NULL);
INSERT INTO roots VALUES(1,23,0,'other','libc''s cache of thread stacks',NULL,NULL);
INSERT INTO roots VALUES(1,24,0,'mapping','anonymous mapping at 0x7f523e000000',NULL,NULL);
INSERT INTO roots VALUES(1,25,0,'other','unnamed data of mscorlib.dll.so',NULL,NULL);
INSERT INTO roots VALUES(1,26,0,'tls','thread-local storage of thread 26177',NULL,NULL);
INSERT INTO roots VALUES(1,27,0,'other','unnamed data of libc.so.6',NULL,NULL);
INSERT INTO roots VALUES(1,28,0,'mapping','anonymous mapping at 0x7f52437e3000',NULL,NULL);
INSERT INTO roots VALUES(1,29,0,'mapping','anonymous mapping at 0x7f5243841000',NULL,NULL);
INSERT INTO roots VALUES(1,30,0,'global','_rtld_global',NULL,NULL);
INSERT INTO roots VALUES(1,31,0,'other','unnamed data of ld-linux-x86-64.so.2',NULL,NULL);
INSERT INTO roots VALUES(1,32,0,'mapping','mapping of /usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2',NULL,NULL);
INSERT INTO roots VALUES(1,106,1,'static','System.Text.ASCIIEncoding.s_default',NULL,NULL);
INSERT INTO roots VALUES(1,107,1,'static','System.Collections.Generic.EqualityComparer<System.String>.defaultComparer',NULL,NULL);
INSERT INTO roots VALUES(1,108,1,'other','a GCHandle',NULL,NULL);
INSERT INTO roots VALUES(1,109,1,'static','System.IO.UnexceptionalStreamReader.newline',NULL,NULL);
INSERT INTO roots VALUES(1,110,1,'static','System.IO.FileStream.buf_recycle_lock',NULL,NULL);
INSERT INTO roots VALUES(1,111,1,'static','System.Console.stdout',NULL,NULL);
INSERT INTO roots VALUES(1,112,1,'static','System.Console.stderr',NULL,NULL);
INSERT INTO roots VALUES(1,113,1,'static','System.Console.stdin',NULL,NULL);
INSERT INTO roots VALUES(1,114,1,'static','System.Console.inputEncoding',NULL,NULL);
INSERT INTO roots VALUES(1,115,1,'static','System.Console.outputEncoding',NULL,NULL);
INSERT INTO roots VALUES(1,116,1,'other','Mono''s Marshal Dummy String',NULL,NULL);
INSERT INTO roots VALUES(1,117,1,'static','System.Globalization.CalendarData.Invariant',NULL,NULL);
INSERT INTO roots VALUES(1,118,1,'static','System.Globalization.CalendarData.HEBREW_MONTH_NAMES',NULL,NULL);
INSERT INTO roots VALUES(1,119,1,'static','System.Globalization.CalendarData.HEBREW_LEAP_MONTH_NAMES',NULL,NULL);
INSERT INTO roots VALUES(1,120,1,'static','System.Threading.Tasks.Task.s_taskCompletionSentinel',NULL,NULL);
INSERT INTO roots VALUES(1,121,1,'static','System.Threading.Tasks.Task.s_taskCancelCallback',NULL,NULL);
INSERT INTO roots VALUES(1,122,1,'static','System.Threading.Tasks.Task.s_createContingentProperties',NULL,NULL);
INSERT INTO roots VALUES(1,123,1,'static','System.Threading.Tasks.Task.<Factory>k__BackingField',NULL,NULL);
INSERT INTO roots VALUES(1,124,1,'static','System.Threading.Tasks.Task.<CompletedTask>k__BackingField',NULL,NULL);
INSERT INTO roots VALUES(1,125,1,'static','System.Threading.Tasks.Task.s_IsExceptionObservedByParentPredicate',NULL,NULL);
INSERT INTO roots VALUES(1,126,1,'static','System.Threading.Tasks.Task.s_IsTaskContinuationNullPredicate',NULL,NULL);
INSERT INTO roots VALUES(1,127,1,'static','System.Threading.Tasks.Task.s_currentActiveTasks',NULL,NULL);
INSERT INTO roots VALUES(1,128,1,'static','System.Threading.Tasks.Task.s_activeTasksLock',NULL,NULL);
INSERT INTO roots VALUES(1,129,1,'static','System.GC.EPHEMERON_TOMBSTONE',NULL,NULL);
INSERT INTO roots VALUES(1,130,1,'static','System.String.Empty',NULL,NULL);
INSERT INTO roots VALUES(1,131,1,'static','CacheLeak.cache',NULL,NULL);
INSERT INTO roots VALUES(1,132,1,'static','System.IO.TextReader.Null',NULL,NULL);
INSERT INTO roots VALUES(1,133,1,'static','System.Text.EncodingHelper.utf8EncodingWithoutMarkers',NULL,NULL);
INSERT INTO roots VALUES(1,134,1,'static','System.Text.EncodingHelper.lockobj',NULL,NULL);
INSERT INTO roots VALUES(1,135,1,'static','System.Exception.s_EDILock',NULL,NULL);
INSERT INTO roots VALUES(1,136,1,'static','System.IO.Stream.Null',NULL,NULL);
INSERT INTO roots VALUES(1,137,1,'static','System.Collections.HashHelpers.primes',NULL,NULL);
INSERT INTO roots VALUES(1,138,1,'static','System.Reflection.ConstructorInfo.ConstructorName',NULL,NULL);
INSERT INTO roots VALUES(1,139,1,'static','System.Reflection.ConstructorInfo.TypeConstructorName',NULL,NULL);
INSERT INTO roots VALUES(1,140,1,'static','System.IO.Stream.NullStream.s_zeroTask',NULL,NULL);
INSERT INTO roots VALUES(1,141,1,'tls','a thread-static field of thread "Main"',NULL,NULL);
INSERT INTO roots VALUES(1,142,1,'static','System.Globalization.CultureInfo.invariant_culture_info',NULL,NULL);
INSERT INTO roots VALUES(1,143,1,'static','System.Globalization.CultureInfo.shared_table_lock',NULL,NULL);
INSERT INTO roots VALUES(1,144,1,'static','System.Globalization.CultureInfo.default_current_culture',NULL,NULL);
INSERT INTO roots VALUES(1,145,1,'static','System.ConsoleDriver.driver',NULL,NULL);
INSERT INTO roots VALUES(1,146,1,'other','Mono''s Domain Structure',NULL,NULL);
INSERT INTO roots VALUES(1,147,1,'other','Mono''s Thread Main Object',NULL,NULL);
INSERT INTO roots VALUES(1,148,1,'static','System.IO.TextWriter.Null',NULL,NULL);
INSERT INTO roots VALUES(1,149,1,'static','System.IO.TextWriter.s_coreNewLine',NULL,NULL);
INSERT INTO roots VALUES(1,150,1,'static','System.RuntimeType.ValueType',NULL,NULL);
INSERT INTO roots VALUES(1,151,1,'static','System.RuntimeType.EnumType',NULL,NULL);
INSERT INTO roots VALUES(1,152,1,'static','System.RuntimeType.ObjectType',NULL,NULL);
INSERT INTO roots VALUES(1,153,1,'static','System.RuntimeType.StringType',NULL,NULL);
INSERT INTO roots VALUES(1,154,1,'static','System.RuntimeType.DelegateType',NULL,NULL);
INSERT INTO roots VALUES(1,155,1,'static','System.RuntimeType.s_typedRef',NULL,NULL);
INSERT INTO roots VALUES(1,156,1,'static','System.Globalization.TextInfo.s_Invariant',NULL,NULL);
INSERT INTO roots VALUES(1,157,1,'static','System.Threading.ExecutionContext.s_dummyDefaultEC',NULL,NULL);
INSERT INTO roots VALUES(1,158,1,'static','System.Threading.ExecutionContext.Default',NULL,NULL);
INSERT INTO roots VALUES(1,159,1,'static','System.EmptyArray<System.Char>.Value',NULL,NULL);
INSERT INTO roots VALUES(1,160,1,'static','System.Text.DecoderFallback.s_replacementFallback',NULL,NULL);
INSERT INTO roots VALUES(1,161,1,'static','System.IO.StreamReader.Null',NULL,NULL);
INSERT INTO roots VALUES(1,162,1,'static','System.Collections.Generic.EqualityComparer<System.Int32>.defaultComparer',NULL,NULL);
INSERT INTO roots VALUES(1,163,1,'static','System.Threading.ThreadHelper._ccb',NULL,NULL);
INSERT INTO roots VALUES(1,164,1,'static','System.Text.UTF8Encoding.s_default',NULL,NULL);
INSERT INTO roots VALUES(1,165,1,'static','System.Text.UTF8Encoding.s_preamble',NULL,NULL);
INSERT INTO roots VALUES(1,166,1,'static','System.Globalization.NumberFormatInfo.invariantInfo',NULL,NULL);
INSERT INTO roots VALUES(1,167,1,'static','System.EmptyArray<System.Byte>.Value',NULL,NULL);
INSERT INTO roots VALUES(1,168,1,'static','System.Text.EncoderFallback.s_replacementFallback',NULL,NULL);
INSERT INTO roots VALUES(1,169,1,'tls','a thread-static field of thread "Finalizer"',NULL,NULL);
INSERT INTO roots VALUES(1,170,1,'static','System.Number.s_posCurrencyFormats',NULL,NULL);
INSERT INTO roots VALUES(1,171,1,'static','System.Number.s_negCurrencyFormats',NULL,NULL);
INSERT INTO roots VALUES(1,172,1,'static','System.Number.s_posPercentFormats',NULL,NULL);
INSERT INTO roots VALUES(1,173,1,'static','System.Number.s_negPercentFormats',NULL,NULL);
INSERT INTO roots VALUES(1,174,1,'static','System.Number.s_negNumberFormats',NULL,NULL);
INSERT INTO roots VALUES(1,175,1,'static','System.Number.s_charToHexLookup',NULL,NULL);
INSERT INTO roots VALUES(1,176,1,'static','System.Number.s_rgval64Power10',NULL,NULL);
INSERT INTO roots VALUES(1,177,1,'static','System.Number.s_rgexp64Power10',NULL,NULL);
INSERT INTO roots VALUES(1,178,1,'static','System.Number.s_rgval64Power10By16',NULL,NULL);
INSERT INTO roots VALUES(1,179,1,'static','System.Number.s_rgexp64Power10By16',NULL,NULL);
INSERT INTO roots VALUES(1,180,1,'static','System.IO.StreamWriter.Null',NULL,NULL);
INSERT INTO roots VALUES(1,181,1,'static','System.Text.EncodingProvider.s_InternalSyncObject',NULL,NULL);
INSERT INTO roots VALUES(1,182,1,'static','System.Environment.nl',NULL,NULL);
INSERT INTO roots VALUES(1,183,1,'static','System.Char.s_categoryForLatin1',NULL,NULL);
INSERT INTO roots VALUES(1,184,1,'static','System.Text.Encoding.defaultEncoding',NULL,NULL);
INSERT INTO roots VALUES(1,185,1,'static','System.Text.Encoding.asciiEncoding',NULL,NULL);
INSERT INTO roots VALUES(1,186,1,'static','System.Text.Encoding.encodings',NULL,NULL);
INSERT INTO roots VALUES(1,187,1,'static','System.Text.Encoding.s_InternalSyncObject',NULL,NULL);
INSERT INTO roots VALUES(1,188,1,'static','System.Globalization.CultureData.s_Invariant',NULL,NULL);
INSERT INTO roots VALUES(1,189,1,'other','Mono''s Thread Pinning Reference',NULL,NULL);
INSERT INTO roots VALUES(1,190,1,'other','Mono''s Domain Reflection Type Table',NULL,NULL);
INSERT INTO roots VALUES(1,191,1,'other','Mono''s Domain String Pool Table',NULL,NULL);
INSERT INTO roots VALUES(1,192,1,'other','Mono''s Thread Table',NULL,NULL);
INSERT INTO roots VALUES(1,193,1,'other','Mono''s Domain Reflection Object Table',NULL,NULL);
INSERT INTO roots VALUES(1,194,1,'other','Mono''s Finalizer Queue (Critical)',NULL,NULL);
CREATE TABLE holders (
    shot_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    holder INTEGER NOT NULL,
    refs INTEGER NOT NULL,
    PRIMARY KEY (shot_id, number, holder)
) WITHOUT ROWID;
INSERT INTO holders VALUES(1,0,0,494);
INSERT INTO holders VALUES(1,0,5,234);
INSERT INTO holders VALUES(1,0,22,9);
INSERT INTO holders VALUES(1,1,1,5);
INSERT INTO holders VALUES(1,1,2,16);
INSERT INTO holders VALUES(1,1,27,2);
INSERT INTO holders VALUES(1,2,27,1);
INSERT INTO holders VALUES(1,3,32,1);
INSERT INTO holders VALUES(1,4,1,10);
INSERT INTO holders VALUES(1,4,4,5);
INSERT INTO holders VALUES(1,4,27,1);
INSERT INTO holders VALUES(1,5,0,17);
INSERT INTO holders VALUES(1,5,5,43);
INSERT INTO holders VALUES(1,5,17,4);
INSERT INTO holders VALUES(1,5,22,23);
INSERT INTO holders VALUES(1,5,25,83);
INSERT INTO holders VALUES(1,5,26,1);
INSERT INTO holders VALUES(1,5,28,55);
INSERT INTO holders VALUES(1,6,7,1);
INSERT INTO holders VALUES(1,8,23,3);
INSERT INTO holders VALUES(1,9,19,1);
INSERT INTO holders VALUES(1,9,22,1);
INSERT INTO holders VALUES(1,10,13,1);
INSERT INTO holders VALUES(1,11,13,1);
INSERT INTO holders VALUES(1,13,0,1);
INSERT INTO holders VALUES(1,13,3,1);
INSERT INTO holders VALUES(1,13,14,2);
INSERT INTO holders VALUES(1,13,15,1);
INSERT INTO holders VALUES(1,13,30,1);
INSERT INTO holders VALUES(1,14,13,2);
INSERT INTO holders VALUES(1,14,29,2);
INSERT INTO holders VALUES(1,15,31,1);
INSERT INTO holders VALUES(1,16,12,5);
INSERT INTO holders VALUES(1,17,5,3);
INSERT INTO holders VALUES(1,18,16,1);
INSERT INTO holders VALUES(1,19,26,1);
INSERT INTO holders VALUES(1,20,21,1);
INSERT INTO holders VALUES(1,20,24,1);
INSERT INTO holders VALUES(1,33,79,2);
INSERT INTO holders VALUES(1,33,150,1);
INSERT INTO holders VALUES(1,33,151,1);
INSERT INTO holders VALUES(1,33,152,1);
INSERT INTO holders VALUES(1,33,153,1);
INSERT INTO holders VALUES(1,33,154,1);
INSERT INTO holders VALUES(1,33,155,1);
INSERT INTO holders VALUES(1,33,190,161);
INSERT INTO holders VALUES(1,34,146,1);
INSERT INTO holders VALUES(1,35,146,1);
INSERT INTO holders VALUES(1,36,37,3);
INSERT INTO holders VALUES(1,36,108,2);
INSERT INTO holders VALUES(1,36,189,2);
INSERT INTO holders VALUES(1,36,192,2);
INSERT INTO holders VALUES(1,36,194,1);
INSERT INTO holders VALUES(1,37,36,3);
INSERT INTO holders VALUES(1,37,141,1);
INSERT INTO holders VALUES(1,37,147,1);
INSERT INTO holders VALUES(1,37,169,1);
INSERT INTO holders VALUES(1,37,194,1);
INSERT INTO holders VALUES(1,38,131,1);
INSERT INTO holders VALUES(1,39,63,1);
INSERT INTO holders VALUES(1,39,156,1);
INSERT INTO holders VALUES(1,40,80,1);
INSERT INTO holders VALUES(1,40,157,1);
INSERT INTO holders VALUES(1,40,158,1);
INSERT INTO holders VALUES(1,41,56,14);
INSERT INTO holders VALUES(1,41,60,2);
INSERT INTO holders VALUES(1,41,64,1);
INSERT INTO holders VALUES(1,41,98,1);
INSERT INTO holders VALUES(1,41,118,1);
INSERT INTO holders VALUES(1,41,119,1);
INSERT INTO holders VALUES(1,41,170,1);
INSERT INTO holders VALUES(1,41,171,1);
INSERT INTO holders VALUES(1,41,172,1);
INSERT INTO holders VALUES(1,41,173,1);
INSERT INTO holders VALUES(1,41,174,1);
INSERT INTO holders VALUES(1,42,84,20);
INSERT INTO holders VALUES(1,43,73,1);
INSERT INTO holders VALUES(1,43,76,2);
INSERT INTO holders VALUES(1,43,104,1);
INSERT INTO holders VALUES(1,43,105,1);
INSERT INTO holders VALUES(1,43,124,1);
INSERT INTO holders VALUES(1,44,127,1);
INSERT INTO holders VALUES(1,45,140,1);
INSERT INTO holders VALUES(1,46,186,1);
INSERT INTO holders VALUES(1,47,34,2);
INSERT INTO holders VALUES(1,47,39,2);
INSERT INTO holders VALUES(1,47,41,138);
INSERT INTO holders VALUES(1,47,56,2);
INSERT INTO holders VALUES(1,47,57,1);
INSERT INTO holders VALUES(1,47,58,1);
INSERT INTO holders VALUES(1,47,59,1);
INSERT INTO holders VALUES(1,47,60,6);
INSERT INTO holders VALUES(1,47,63,6);
INSERT INTO holders VALUES(1,47,64,14);
INSERT INTO holders VALUES(1,47,73,1);
INSERT INTO holders VALUES(1,47,75,3);
INSERT INTO holders VALUES(1,47,76,2);
INSERT INTO holders VALUES(1,47,89,2);
INSERT INTO holders VALUES(1,47,93,20);
INSERT INTO holders VALUES(1,47,96,3);
INSERT INTO holders VALUES(1,47,97,3);
INSERT INTO holders VALUES(1,47,101,1);
INSERT INTO holders VALUES(1,47,116,1);
INSERT INTO holders VALUES(1,47,130,1);
INSERT INTO holders VALUES(1,47,138,1);
INSERT INTO holders VALUES(1,47,139,1);
INSERT INTO holders VALUES(1,47,146,1);
INSERT INTO holders VALUES(1,47,182,1);
INSERT INTO holders VALUES(1,47,191,318);
INSERT INTO holders VALUES(1,48,36,1);
INSERT INTO holders VALUES(1,48,146,1);
INSERT INTO holders VALUES(1,49,107,1);
INSERT INTO holders VALUES(1,50,110,1);
INSERT INTO holders VALUES(1,50,120,1);
INSERT INTO holders VALUES(1,50,128,1);
INSERT INTO holders VALUES(1,50,129,1);
INSERT INTO holders VALUES(1,50,134,1);
INSERT INTO holders VALUES(1,50,135,1);
INSERT INTO holders VALUES(1,50,143,1);
INSERT INTO holders VALUES(1,50,146,1);
INSERT INTO holders VALUES(1,50,181,1);
INSERT INTO holders VALUES(1,50,187,1);
INSERT INTO holders VALUES(1,51,145,1);
INSERT INTO holders VALUES(1,52,162,1);
INSERT INTO holders VALUES(1,53,73,2);
INSERT INTO holders VALUES(1,53,76,4);
INSERT INTO holders VALUES(1,53,89,2);
INSERT INTO holders VALUES(1,53,105,1);
INSERT INTO holders VALUES(1,53,149,1);
INSERT INTO holders VALUES(1,53,159,1);
INSERT INTO holders VALUES(1,54,73,1);
INSERT INTO holders VALUES(1,54,75,3);
INSERT INTO holders VALUES(1,54,76,2);
INSERT INTO holders VALUES(1,54,84,20);
INSERT INTO holders VALUES(1,54,105,1);
INSERT INTO holders VALUES(1,54,165,1);
INSERT INTO holders VALUES(1,54,167,1);
INSERT INTO holders VALUES(1,54,183,1);
INSERT INTO holders VALUES(1,55,75,3);
INSERT INTO holders VALUES(1,56,65,1);
INSERT INTO holders VALUES(1,56,117,1);
INSERT INTO holders VALUES(1,57,146,1);
INSERT INTO holders VALUES(1,58,146,1);
INSERT INTO holders VALUES(1,59,146,1);
INSERT INTO holders VALUES(1,60,39,1);
INSERT INTO holders VALUES(1,60,63,1);
INSERT INTO holders VALUES(1,60,188,1);
INSERT INTO holders VALUES(1,61,38,1);
INSERT INTO holders VALUES(1,61,46,1);
INSERT INTO holders VALUES(1,61,60,1);
INSERT INTO holders VALUES(1,61,64,3);
INSERT INTO holders VALUES(1,61,137,1);
INSERT INTO holders VALUES(1,61,175,1);
INSERT INTO holders VALUES(1,62,176,1);
INSERT INTO holders VALUES(1,62,178,1);
INSERT INTO holders VALUES(1,63,89,2);
INSERT INTO holders VALUES(1,63,101,1);
INSERT INTO holders VALUES(1,63,142,1);
INSERT INTO holders VALUES(1,63,144,1);
INSERT INTO holders VALUES(1,64,63,1);
INSERT INTO holders VALUES(1,64,166,1);
INSERT INTO holders VALUES(1,65,60,1);
INSERT INTO holders VALUES(1,66,163,1);
INSERT INTO holders VALUES(1,67,42,20);
INSERT INTO holders VALUES(1,68,37,1);
INSERT INTO holders VALUES(1,68,80,1);
INSERT INTO holders VALUES(1,69,121,1);
INSERT INTO holders VALUES(1,70,122,1);
INSERT INTO holders VALUES(1,71,125,1);
INSERT INTO holders VALUES(1,72,126,1);
INSERT INTO holders VALUES(1,73,180,1);
INSERT INTO holders VALUES(1,74,46,1);
INSERT INTO holders VALUES(1,75,76,2);
INSERT INTO holders VALUES(1,75,105,1);
INSERT INTO holders VALUES(1,76,89,2);
INSERT INTO holders VALUES(1,77,177,1);
INSERT INTO holders VALUES(1,78,179,1);
INSERT INTO holders VALUES(1,79,83,2);
INSERT INTO holders VALUES(1,79,193,2);
INSERT INTO holders VALUES(1,80,68,1);
INSERT INTO holders VALUES(1,81,123,1);
INSERT INTO holders VALUES(1,82,73,1);
INSERT INTO holders VALUES(1,82,104,1);
INSERT INTO holders VALUES(1,82,136,1);
INSERT INTO holders VALUES(1,83,33,2);
INSERT INTO holders VALUES(1,84,94,20);
INSERT INTO holders VALUES(1,85,113,1);
INSERT INTO holders VALUES(1,86,68,1);
INSERT INTO holders VALUES(1,87,109,1);
INSERT INTO holders VALUES(1,88,57,1);
INSERT INTO holders VALUES(1,88,58,1);
INSERT INTO holders VALUES(1,88,59,1);
INSERT INTO holders VALUES(1,89,111,1);
INSERT INTO holders VALUES(1,89,112,1);
INSERT INTO holders VALUES(1,90,73,1);
INSERT INTO holders VALUES(1,90,92,1);
INSERT INTO holders VALUES(1,90,133,1);
INSERT INTO holders VALUES(1,91,164,1);
INSERT INTO holders VALUES(1,92,73,1);
INSERT INTO holders VALUES(1,93,38,1);
INSERT INTO holders VALUES(1,94,93,20);
INSERT INTO holders VALUES(1,95,132,1);
INSERT INTO holders VALUES(1,96,90,1);
INSERT INTO holders VALUES(1,96,91,1);
INSERT INTO holders VALUES(1,96,99,1);
INSERT INTO holders VALUES(1,96,100,1);
INSERT INTO holders VALUES(1,96,102,1);
INSERT INTO holders VALUES(1,96,160,1);
INSERT INTO holders VALUES(1,97,90,1);
INSERT INTO holders VALUES(1,97,91,1);
INSERT INTO holders VALUES(1,97,92,1);
INSERT INTO holders VALUES(1,97,99,1);
INSERT INTO holders VALUES(1,97,100,1);
INSERT INTO holders VALUES(1,97,103,2);
INSERT INTO holders VALUES(1,97,168,1);
INSERT INTO holders VALUES(1,98,86,1);
INSERT INTO holders VALUES(1,99,106,1);
INSERT INTO holders VALUES(1,100,74,1);
INSERT INTO holders VALUES(1,100,76,2);
INSERT INTO holders VALUES(1,100,102,1);
INSERT INTO holders VALUES(1,100,103,2);
INSERT INTO holders VALUES(1,100,105,1);
INSERT INTO holders VALUES(1,100,114,1);
INSERT INTO holders VALUES(1,100,115,1);
INSERT INTO holders VALUES(1,100,184,1);
INSERT INTO holders VALUES(1,100,185,1);
INSERT INTO holders VALUES(1,101,148,1);
INSERT INTO holders VALUES(1,102,105,1);
INSERT INTO holders VALUES(1,103,76,2);
INSERT INTO holders VALUES(1,104,161,1);
INSERT INTO holders VALUES(1,105,85,1);
CREATE TABLE steps (
    shot_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    previous_id INTEGER,
    number INTEGER NOT NULL,
    chain INTEGER NOT NULL,      -- blocks in a row that this step folds; 1 for a single one
    PRIMARY KEY (shot_id, id)
) WITHOUT ROWID;
INSERT INTO steps VALUES(1,1,NULL,22,1);
INSERT INTO steps VALUES(1,2,1,0,188);
INSERT INTO steps VALUES(1,3,NULL,27,1);
INSERT INTO steps VALUES(1,4,3,1,5);
INSERT INTO steps VALUES(1,5,NULL,27,1);
INSERT INTO steps VALUES(1,6,5,2,1);
INSERT INTO steps VALUES(1,7,NULL,32,1);
INSERT INTO steps VALUES(1,8,7,3,1);
INSERT INTO steps VALUES(1,9,NULL,27,1);
INSERT INTO steps VALUES(1,10,9,4,4);
INSERT INTO steps VALUES(1,11,NULL,28,1);
INSERT INTO steps VALUES(1,12,11,5,1);
INSERT INTO steps VALUES(1,13,NULL,23,1);
INSERT INTO steps VALUES(1,14,13,8,1);
INSERT INTO steps VALUES(1,15,NULL,26,1);
INSERT INTO steps VALUES(1,16,15,19,1);
INSERT INTO steps VALUES(1,17,16,9,1);
INSERT INTO steps VALUES(1,18,NULL,30,1);
INSERT INTO steps VALUES(1,19,18,13,1);
INSERT INTO steps VALUES(1,20,19,10,1);
INSERT INTO steps VALUES(1,21,18,13,1);
INSERT INTO steps VALUES(1,22,21,11,1);
INSERT INTO steps VALUES(1,23,18,13,1);
INSERT INTO steps VALUES(1,24,18,13,1);
INSERT INTO steps VALUES(1,25,24,14,1);
INSERT INTO steps VALUES(1,26,NULL,31,1);
INSERT INTO steps VALUES(1,27,26,15,1);
INSERT INTO steps VALUES(1,28,NULL,26,1);
INSERT INTO steps VALUES(1,29,28,5,1);
INSERT INTO steps VALUES(1,30,29,17,1);
INSERT INTO steps VALUES(1,31,15,19,1);
INSERT INTO steps VALUES(1,32,NULL,24,1);
INSERT INTO steps VALUES(1,33,32,20,1);
INSERT INTO steps VALUES(1,35,NULL,190,1);
INSERT INTO steps VALUES(1,36,35,33,1);
INSERT INTO steps VALUES(1,37,NULL,146,1);
INSERT INTO steps VALUES(1,38,37,34,1);
INSERT INTO steps VALUES(1,39,NULL,146,1);
INSERT INTO steps VALUES(1,40,39,35,1);
INSERT INTO steps VALUES(1,41,NULL,141,1);
INSERT INTO steps VALUES(1,42,41,37,1);
INSERT INTO steps VALUES(1,43,42,36,1);
INSERT INTO steps VALUES(1,44,41,37,1);
INSERT INTO steps VALUES(1,45,NULL,131,1);
INSERT INTO steps VALUES(1,46,45,38,1);
INSERT INTO steps VALUES(1,47,NULL,156,1);
INSERT INTO steps VALUES(1,48,47,39,1);
INSERT INTO steps VALUES(1,49,NULL,157,1);
INSERT INTO steps VALUES(1,50,49,40,1);
INSERT INTO steps VALUES(1,51,NULL,117,1);
INSERT INTO steps VALUES(1,52,51,56,1);
INSERT INTO steps VALUES(1,53,52,41,1);
INSERT INTO steps VALUES(1,54,45,38,1);
INSERT INTO steps VALUES(1,55,54,93,1);
INSERT INTO steps VALUES(1,56,55,94,1);
INSERT INTO steps VALUES(1,57,56,84,1);
INSERT INTO steps VALUES(1,58,57,42,1);
INSERT INTO steps VALUES(1,59,NULL,124,1);
INSERT INTO steps VALUES(1,60,59,43,1);
INSERT INTO steps VALUES(1,61,NULL,127,1);
INSERT INTO steps VALUES(1,62,61,44,1);
INSERT INTO steps VALUES(1,63,NULL,140,1);
INSERT INTO steps VALUES(1,64,63,45,1);
INSERT INTO steps VALUES(1,65,NULL,186,1);
INSERT INTO steps VALUES(1,66,65,46,1);
INSERT INTO steps VALUES(1,67,52,41,1);
INSERT INTO steps VALUES(1,68,67,47,1);
INSERT INTO steps VALUES(1,69,42,36,1);
INSERT INTO steps VALUES(1,70,69,48,1);
INSERT INTO steps VALUES(1,71,NULL,107,1);
INSERT INTO steps VALUES(1,72,71,49,1);
INSERT INTO steps VALUES(1,73,NULL,110,1);
INSERT INTO steps VALUES(1,74,73,50,1);
INSERT INTO steps VALUES(1,75,NULL,145,1);
INSERT INTO steps VALUES(1,76,75,51,1);
INSERT INTO steps VALUES(1,77,NULL,162,1);
INSERT INTO steps VALUES(1,78,77,52,1);
INSERT INTO steps VALUES(1,79,NULL,149,1);
INSERT INTO steps VALUES(1,80,79,53,1);
INSERT INTO steps VALUES(1,81,56,84,1);
INSERT INTO steps VALUES(1,82,81,54,1);
INSERT INTO steps VALUES(1,83,NULL,111,1);
INSERT INTO steps VALUES(1,84,83,89,1);
INSERT INTO steps VALUES(1,85,84,76,1);
INSERT INTO steps VALUES(1,86,85,75,1);
INSERT INTO steps VALUES(1,87,86,55,1);
INSERT INTO steps VALUES(1,88,51,56,1);
INSERT INTO steps VALUES(1,89,NULL,146,1);
INSERT INTO steps VALUES(1,90,89,57,1);
INSERT INTO steps VALUES(1,91,NULL,146,1);
INSERT INTO steps VALUES(1,92,91,58,1);
INSERT INTO steps VALUES(1,93,NULL,146,1);
INSERT INTO steps VALUES(1,94,93,59,1);
INSERT INTO steps VALUES(1,95,NULL,188,1);
INSERT INTO steps VALUES(1,96,95,60,1);
INSERT INTO steps VALUES(1,97,NULL,166,1);
INSERT INTO steps VALUES(1,98,97,64,1);
INSERT INTO steps VALUES(1,99,98,61,1);
INSERT INTO steps VALUES(1,100,NULL,176,1);
INSERT INTO steps VALUES(1,101,100,62,1);
INSERT INTO steps VALUES(1,102,NULL,142,1);
INSERT INTO steps VALUES(1,103,102,63,1);
INSERT INTO steps VALUES(1,104,97,64,1);
INSERT INTO steps VALUES(1,105,95,60,1);
INSERT INTO steps VALUES(1,106,105,65,1);
INSERT INTO steps VALUES(1,107,NULL,163,1);
INSERT INTO steps VALUES(1,108,107,66,1);
INSERT INTO steps VALUES(1,109,57,42,1);
INSERT INTO steps VALUES(1,110,109,67,1);
INSERT INTO steps VALUES(1,111,NULL,194,1);
INSERT INTO steps VALUES(1,112,111,37,1);
INSERT INTO steps VALUES(1,113,112,68,3);
INSERT INTO steps VALUES(1,114,NULL,121,1);
INSERT INTO steps VALUES(1,115,114,69,1);
INSERT INTO steps VALUES(1,116,NULL,122,1);
INSERT INTO steps VALUES(1,117,116,70,1);
INSERT INTO steps VALUES(1,118,NULL,125,1);
INSERT INTO steps VALUES(1,119,118,71,1);
INSERT INTO steps VALUES(1,120,NULL,126,1);
INSERT INTO steps VALUES(1,121,120,72,1);
INSERT INTO steps VALUES(1,122,NULL,180,1);
INSERT INTO steps VALUES(1,123,122,73,1);
INSERT INTO steps VALUES(1,124,65,46,1);
INSERT INTO steps VALUES(1,125,124,74,1);
INSERT INTO steps VALUES(1,126,85,75,1);
INSERT INTO steps VALUES(1,127,84,76,1);
INSERT INTO steps VALUES(1,128,NULL,177,1);
INSERT INTO steps VALUES(1,129,128,77,1);
INSERT INTO steps VALUES(1,130,NULL,179,1);
INSERT INTO steps VALUES(1,131,130,78,1);
INSERT INTO steps VALUES(1,132,NULL,193,1);
INSERT INTO steps VALUES(1,133,132,79,1);
INSERT INTO steps VALUES(1,134,112,68,1);
INSERT INTO steps VALUES(1,135,134,80,1);
INSERT INTO steps VALUES(1,136,NULL,123,1);
INSERT INTO steps VALUES(1,137,136,81,1);
INSERT INTO steps VALUES(1,138,NULL,136,1);
INSERT INTO steps VALUES(1,139,138,82,1);
INSERT INTO steps VALUES(1,140,35,33,1);
INSERT INTO steps VALUES(1,141,140,83,1);
INSERT INTO steps VALUES(1,142,56,84,1);
INSERT INTO steps VALUES(1,143,NULL,113,1);
INSERT INTO steps VALUES(1,144,143,85,1);
INSERT INTO steps VALUES(1,145,112,68,3);
INSERT INTO steps VALUES(1,146,145,86,1);
INSERT INTO steps VALUES(1,147,NULL,109,1);
INSERT INTO steps VALUES(1,148,147,87,1);
INSERT INTO steps VALUES(1,149,89,57,1);
INSERT INTO steps VALUES(1,150,149,88,1);
INSERT INTO steps VALUES(1,151,83,89,1);
INSERT INTO steps VALUES(1,152,NULL,133,1);
INSERT INTO steps VALUES(1,153,152,90,1);
INSERT INTO steps VALUES(1,154,NULL,164,1);
INSERT INTO steps VALUES(1,155,154,91,1);
INSERT INTO steps VALUES(1,156,122,73,1);
INSERT INTO steps VALUES(1,157,156,92,1);
INSERT INTO steps VALUES(1,158,54,93,1);
INSERT INTO steps VALUES(1,159,55,94,1);
INSERT INTO steps VALUES(1,160,NULL,132,1);
INSERT INTO steps VALUES(1,161,160,95,1);
INSERT INTO steps VALUES(1,162,NULL,160,1);
INSERT INTO steps VALUES(1,163,162,96,1);
INSERT INTO steps VALUES(1,164,NULL,168,1);
INSERT INTO steps VALUES(1,165,164,97,1);
INSERT INTO steps VALUES(1,166,145,86,1);
INSERT INTO steps VALUES(1,167,166,98,1);
INSERT INTO steps VALUES(1,168,NULL,106,1);
INSERT INTO steps VALUES(1,169,168,99,1);
INSERT INTO steps VALUES(1,170,NULL,114,1);
INSERT INTO steps VALUES(1,171,170,100,1);
INSERT INTO steps VALUES(1,172,NULL,148,1);
INSERT INTO steps VALUES(1,173,172,101,1);
INSERT INTO steps VALUES(1,174,143,85,1);
INSERT INTO steps VALUES(1,175,174,105,1);
INSERT INTO steps VALUES(1,176,175,102,1);
INSERT INTO steps VALUES(1,177,84,76,1);
INSERT INTO steps VALUES(1,178,177,103,1);
INSERT INTO steps VALUES(1,179,NULL,161,1);
INSERT INTO steps VALUES(1,180,179,104,1);
INSERT INTO steps VALUES(1,181,174,105,1);
CREATE TABLE managed_sites (
    process_id INTEGER NOT NULL,
    class TEXT NOT NULL,
    stack_id INTEGER,
    objects INTEGER NOT NULL,
    bytes INTEGER NOT NULL
);
INSERT INTO managed_sites VALUES(1,'System.RuntimeType',60,165,7920);
INSERT INTO managed_sites VALUES(1,'System.AppDomainSetup',60,1,200);
INSERT INTO managed_sites VALUES(1,'System.AppDomain',60,1,160);
INSERT INTO managed_sites VALUES(1,'System.Threading.InternalThread',60,3,912);
INSERT INTO managed_sites VALUES(1,'System.Threading.Thread',60,3,240);
INSERT INTO managed_sites VALUES(1,'System.String',60,390,11856);
INSERT INTO managed_sites VALUES(1,'System.OutOfMemoryException',60,1,144);
INSERT INTO managed_sites VALUES(1,'System.Object',60,9,144);
INSERT INTO managed_sites VALUES(1,'System.Runtime.Serialization.SafeSerializationManager',60,3,168);
INSERT INTO managed_sites VALUES(1,'System.NullReferenceException',60,1,144);
INSERT INTO managed_sites VALUES(1,'System.StackOverflowException',60,1,144);
INSERT INTO managed_sites VALUES(1,'System.Runtime.Remoting.Contexts.Context',60,1,88);
INSERT INTO managed_sites VALUES(1,'System.String[]',60,22,1808);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.Dictionary<System.String,CacheItem>',60,1,80);
INSERT INTO managed_sites VALUES(1,'System.Type[]',60,2,80);
INSERT INTO managed_sites VALUES(1,'System.MonoTypeInfo',60,2,64);
INSERT INTO managed_sites VALUES(1,'System.Globalization.CultureInfo',60,1,208);
INSERT INTO managed_sites VALUES(1,'System.Globalization.CultureData',60,1,136);
INSERT INTO managed_sites VALUES(1,'System.Int32[]',60,11,1984);
INSERT INTO managed_sites VALUES(1,'System.Globalization.CalendarData[]',60,1,216);
INSERT INTO managed_sites VALUES(1,'System.Globalization.CalendarData',60,1,160);
INSERT INTO managed_sites VALUES(1,'System.Globalization.NumberFormatInfo',60,2,432);
INSERT INTO managed_sites VALUES(1,'System.Globalization.TextInfo',60,1,72);
INSERT INTO managed_sites VALUES(1,'System.Reflection.RuntimeConstructorInfo[]',60,2,80);
INSERT INTO managed_sites VALUES(1,'System.Reflection.RuntimeConstructorInfo',60,2,80);
INSERT INTO managed_sites VALUES(1,'System.Reflection.ConstructorInfo[]',60,2,80);
INSERT INTO managed_sites VALUES(1,'System.Reflection.RuntimeParameterInfo[]',60,2,64);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.GenericEqualityComparer<System.String>',60,1,16);
INSERT INTO managed_sites VALUES(1,'CacheLeak.<Main>c__AnonStorey1',60,1,24);
INSERT INTO managed_sites VALUES(1,'System.UInt64[]',60,2,640);
INSERT INTO managed_sites VALUES(1,'System.SByte[]',60,1,48);
INSERT INTO managed_sites VALUES(1,'System.Int16[]',60,1,80);
INSERT INTO managed_sites VALUES(1,'System.Threading.Thread[]',60,1,40);
INSERT INTO managed_sites VALUES(1,'CacheLeak.<Main>c__AnonStorey0',60,1,32);
INSERT INTO managed_sites VALUES(1,'System.Threading.ThreadStart',60,2,256);
INSERT INTO managed_sites VALUES(1,'System.Threading.ThreadHelper',60,1,40);
INSERT INTO managed_sites VALUES(1,'System.Threading.ExecutionContext',60,3,216);
INSERT INTO managed_sites VALUES(1,'System.Threading.ContextCallback',60,1,128);
INSERT INTO managed_sites VALUES(1,'CacheItem',60,200,4800);
INSERT INTO managed_sites VALUES(1,'Session',60,200,6400);
INSERT INTO managed_sites VALUES(1,'System.Collections.Hashtable',60,200,16000);
INSERT INTO managed_sites VALUES(1,'System.Collections.Hashtable.bucket[]',60,200,20800);
INSERT INTO managed_sites VALUES(1,'System.Byte[]',60,210,31288);
INSERT INTO managed_sites VALUES(1,'System.Int32',60,41,984);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.Dictionary.Entry<System.String,CacheItem>[]',60,4,1664);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.Dictionary<System.Int32,System.Text.Encoding>',60,1,80);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.GenericEqualityComparer<System.Int32>',60,1,16);
INSERT INTO managed_sites VALUES(1,'System.Text.ASCIIEncoding',60,1,48);
INSERT INTO managed_sites VALUES(1,'System.Text.ASCIIEncoding.ASCIIEncodingSealed',60,1,48);
INSERT INTO managed_sites VALUES(1,'System.Text.EncoderReplacementFallback',60,3,72);
INSERT INTO managed_sites VALUES(1,'System.Text.DecoderReplacementFallback',60,3,72);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.Dictionary.Entry<System.Int32,System.Text.Encoding>[]',60,1,104);
INSERT INTO managed_sites VALUES(1,'System.NullConsoleDriver',60,1,16);
INSERT INTO managed_sites VALUES(1,'System.IO.Stream.NullStream',60,1,40);
INSERT INTO managed_sites VALUES(1,'System.Action<System.Object>',60,1,128);
INSERT INTO managed_sites VALUES(1,'System.Func<System.Threading.Tasks.Task.ContingentProperties>',60,1,128);
INSERT INTO managed_sites VALUES(1,'System.Threading.Tasks.TaskFactory',60,1,40);
INSERT INTO managed_sites VALUES(1,'System.Threading.Tasks.Task',60,1,72);
INSERT INTO managed_sites VALUES(1,'System.Predicate<System.Threading.Tasks.Task>',60,1,128);
INSERT INTO managed_sites VALUES(1,'System.Predicate<System.Object>',60,1,128);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.Dictionary<System.Int32,System.Threading.Tasks.Task>',60,1,80);
INSERT INTO managed_sites VALUES(1,'System.Threading.Tasks.Task<System.Int32>',60,1,80);
INSERT INTO managed_sites VALUES(1,'System.IO.FileStream',60,3,336);
INSERT INTO managed_sites VALUES(1,'Microsoft.Win32.SafeHandles.SafeFileHandle',60,3,96);
INSERT INTO managed_sites VALUES(1,'System.Boolean[]',60,2,136);
INSERT INTO managed_sites VALUES(1,'System.IO.UnexceptionalStreamReader',60,1,96);
INSERT INTO managed_sites VALUES(1,'System.IO.StreamReader.NullStreamReader',60,1,96);
INSERT INTO managed_sites VALUES(1,'System.IO.TextReader.NullTextReader',60,1,24);
INSERT INTO managed_sites VALUES(1,'System.Text.DecoderNLS',60,1,48);
INSERT INTO managed_sites VALUES(1,'System.Char[]',60,6,6600);
INSERT INTO managed_sites VALUES(1,'System.IO.TextReader.SyncTextReader',60,1,32);
INSERT INTO managed_sites VALUES(1,'System.IO.UnexceptionalStreamWriter',60,2,224);
INSERT INTO managed_sites VALUES(1,'System.Text.UTF8Encoding',60,1,56);
INSERT INTO managed_sites VALUES(1,'System.Text.UTF8Encoding.UTF8EncodingSealed',60,1,56);
INSERT INTO managed_sites VALUES(1,'System.IO.StreamWriter',60,1,112);
INSERT INTO managed_sites VALUES(1,'System.IO.TextWriter.NullTextWriter',60,1,48);
INSERT INTO managed_sites VALUES(1,'System.Text.UTF8Encoding.UTF8Encoder',60,1,56);
INSERT INTO managed_sites VALUES(1,'System.Text.EncoderNLS',60,2,96);
INSERT INTO managed_sites VALUES(1,'System.IO.TextWriter.SyncTextWriter',60,2,112);
INSERT INTO managed_sites VALUES(1,'System.LocalDataStoreMgr',60,1,56);
INSERT INTO managed_sites VALUES(1,'System.LocalDataStore[]',60,1,32);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.List<System.LocalDataStore>',60,1,40);
INSERT INTO managed_sites VALUES(1,'System.Collections.Generic.Dictionary<System.String,System.LocalDataStoreSlot>',60,1,80);
CREATE TABLE managed_events (
    process_id INTEGER NOT NULL,
    seconds REAL NOT NULL,
    kind TEXT NOT NULL,          -- a minor or major collection, one for a shot, or a resize
    pause REAL,
    heap_bytes INTEGER,          -- without the nursery
    events INTEGER NOT NULL DEFAULT 1 -- if several: the last time, all pauses, the largest heap
);
INSERT INTO managed_events VALUES(1,0.023408265999933064449,'major',0.0015487400000000000558,4784128,1);
INSERT INTO managed_events VALUES(1,0.034886917000221728812,'major',0.00021728000000000000676,4816896,1);
INSERT INTO managed_events VALUES(1,0.033652463999715109821,'shot',0.00050595300000000006674,4816896,1);
INSERT INTO managed_events VALUES(1,0.024947959999735758174,'resize',NULL,4784128,1);
INSERT INTO managed_events VALUES(1,0.034038160999443789478,'resize',NULL,4816896,1);
CREATE INDEX managed_sites_by_process ON managed_sites (process_id);
CREATE INDEX managed_events_by_process ON managed_events (process_id, seconds);
CREATE VIEW allocator_wrappers (pattern) AS VALUES
    -- The C library, and what programs commonly put around it
    ('?malloc'), ('?calloc'), ('?realloc'), ('reallocarray'), ('?reallocarray'), ('xzalloc'),
    ('xnmalloc'), ('xi*alloc'), ('x2*realloc'), ('xpalloc'), ('xcharalloc'), ('xmallocz'),
    ('do_xmalloc'), ('safe_?alloc'), ('safe_realloc'), ('__libc_*alloc*'), ('strdup'), ('strndup'),
    ('wcsdup'), ('?strdup'), ('?strndup'), ('xmemdup*'), ('__*strdup'), ('__*strndup'),
    ('asprintf'), ('vasprintf'), ('x*asprintf'), ('__*asprintf*'), ('_obstack_*'),
    ('call_chunkfun'),
    -- The dynamic loader's inlined forwarders, and allocators that call themselves
    ('malloc'), ('calloc'), ('realloc'),
    -- GLib, and Mono's copy of it
    ('g_malloc*'), ('g_realloc*'), ('g_try_*alloc*'), ('g_slice_alloc*'), ('g_slice_copy'),
    ('g_memdup*'), ('g_strdup*'), ('g_strndup'), ('g_vasprintf'), ('g_strconcat'),
    ('g_*list_alloc'), ('g_*list_prepend'), ('g_*list_append'), ('monoeg_*alloc*'),
    ('monoeg_g_strdup*'),
    -- Redis, SQLite, OpenSSL, nginx, Python and Perl
    ('ztry*alloc*'), ('z*alloc_usable*'), ('z*alloc_no_tcache'), ('*sdsnew*'), ('sdsdup'),
    ('*sdsMakeRoomFor*'), ('sqlite3*Malloc*'), ('sqlite3*Realloc*'), ('sqlite3_*alloc*'),
    ('CRYPTO_*alloc'), ('ngx_alloc'), ('ngx_calloc'), ('ngx_memalign'), ('PyMem_*alloc'),
    ('_PyMem_*alloc'), ('PyObject_*alloc'), ('_PyObject_*alloc'), ('Perl_safesys*alloc'),
    -- C++ and Rust
    ('operator new*'), ('*::operator new*'), ('std::*allocat*'), ('std::_Vector_*'),
    ('std::vector<*'), ('std::_Rb_tree*'), ('std::map<*'), ('std::set<*'), ('std::multi*'),
    ('std::_Hashtable*'), ('std::__detail::*'), ('std::unordered_*'), ('std::_Deque_*'),
    ('std::deque<*'), ('std::__cxx11::*'), ('std::basic_string*'), ('std::string::*'),
    ('std::make_*'), ('std::shared_ptr<*'), ('std::__shared_*'), ('std::_Construct*'),
    ('std::__1::*'), ('__gnu_cxx::*'), ('__cxa_allocate_*'), ('std::sys::*alloc*'), ('alloc::*'),
    ('<alloc::*'), ('<* as alloc::*'), ('__rust_*alloc*'), ('__rdl_*alloc*'), ('__rustc::*alloc*'),
    ('hashbrown::*'), ('<hashbrown::*'), ('std::collections::*'), ('<std::collections::*'),
    ('core::iter::*'), ('<* as core::iter::*'), ('core::fmt::*'), ('<* as core::fmt::Write>*')
;
CREATE VIEW process_list AS
SELECT id, parent_id, pid, CAST(substr(command, 1, instr(command, x'00') - 1) AS TEXT) AS program,
    command, started, ended, ending, code,
    reason IS NULL AND (ending IS NOT NULL OR (NOT finished AND failure IS NULL)) AS complete,
    coalesce(reason, iif(ending IS NULL, failure, NULL)) AS reason,
    calls, allocated_bytes, peak_bytes
FROM processes, recording;
CREATE VIEW shot_list AS
SELECT process_id, number, cause, seconds, pause, scanned, caveat, blocks, bytes, resident_bytes
FROM shots;
CREATE VIEW class_list AS
SELECT process_id, shots.number AS shot, name, objects, classes.bytes
FROM shots JOIN classes ON shot_id = shots.id;
CREATE VIEW stack_frames AS
WITH RECURSIVE walk (stack_id, depth, caller_id, frame_id) AS (
    SELECT id, 0, caller_id, frame_id FROM stacks
    WHERE id IN (SELECT stack_id FROM records UNION SELECT stack_id FROM sites)
    UNION ALL
    SELECT stack_id, depth + 1, stacks.caller_id, stacks.frame_id
    FROM walk JOIN stacks ON stacks.id = walk.caller_id)
SELECT stack_id, depth, coalesce(level, 0) AS level, function, file, line, modules.name AS module,
    address
FROM walk JOIN frames ON frames.id = walk.frame_id
LEFT JOIN modules ON modules.id = module_id
LEFT JOIN names ON names.frame_id = frames.id;
CREATE VIEW leaks AS
SELECT process_id, pid, shots.number AS shot, kind, records.blocks, records.bytes, indirect_bytes,
    inherited, intended, stack_id, (
        WITH RECURSIVE walk (depth, caller_id, frame_id) AS (
            SELECT 0, caller_id, frame_id FROM stacks WHERE id = stack_id
            UNION ALL
            SELECT depth + 1, stacks.caller_id, stacks.frame_id
            FROM walk JOIN stacks ON stacks.id = walk.caller_id)
        SELECT coalesce(function, printf('%s0x%x', modules.name || '+', address))
        FROM walk CROSS JOIN frames ON frames.id = walk.frame_id
        LEFT JOIN modules ON modules.id = module_id
        LEFT JOIN names ON names.frame_id = frames.id
        WHERE address != 0 AND NOT EXISTS (
            SELECT 1 FROM allocator_wrappers
            WHERE substr(function, 1, instr(function || '(', '(') - 1) GLOB pattern)
        LIMIT 1 -- the walk yields its rows from the innermost out, and stops here
    ) AS heading
FROM processes JOIN shots ON process_id = processes.id JOIN records ON shot_id = shots.id
WHERE ending IS NOT 'exec'
    AND shots.number = (SELECT max(number) FROM shots WHERE process_id = processes.id)
;
COMMIT;
