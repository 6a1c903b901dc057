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
INSERT INTO recording VALUES('0.1.0',1798187916,'b036e7a1129a8a4d79626f32cbd969cc',1,NULL,128,'shared','cached',0,0);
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
INSERT INTO processes VALUES(1,NULL,0,26163,X'7368002d63002e2f616464726573735f626f6f6b3b202e2f67726f7765722033207365677600',0.002812182000525353942,0.20920202500019513536,'exit',139,NULL,NULL,11,4574,4192,4,0.002812182000525353942);
INSERT INTO processes VALUES(2,1,0,26169,X'2e2f616464726573735f626f6f6b00',0.003922849000446149148,0.0058482740005274536088,'exit',0,NULL,NULL,1241,22076,14076,741,0.003922849000446149148);
INSERT INTO processes VALUES(3,1,0,26171,X'2e2f67726f7765720033007365677600',0.0070981810004013823345,0.20845596800063503906,'signal',11,0,NULL,904,9925607,8700570,604,0.2000000000000000111);
CREATE TABLE notes (
    process_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (process_id, kind, text)
) WITHOUT ROWID;
CREATE TABLE modules (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,          -- as the loader knows it, without the folder
    path TEXT NOT NULL,          -- the real file
    build_id BLOB,
    symbols TEXT NOT NULL        -- the best that was found: none, exported, table or dwarf
);
INSERT INTO modules VALUES(1,'libmi.so','libmi.so',NULL,'table');
INSERT INTO modules VALUES(2,'dash','/usr/bin/dash',X'be6397ddffc3e384c505d7deab3bed190c884df9','none');
INSERT INTO modules VALUES(3,'libc.so.6','/usr/lib/x86_64-linux-gnu/libc.so.6',X'93ac61ec5a8eb1396f9fbd350e3169a558528a40','exported');
INSERT INTO modules VALUES(4,'address_book','/opt/app/address_book',X'6e36099c0854da813ac359c067eff64a10a72842','dwarf');
INSERT INTO modules VALUES(5,'grower','/opt/app/grower',X'a25cc1df42dc421a9a11d84216c13b4cbdbfa907','dwarf');
CREATE TABLE loads (
    process_id INTEGER NOT NULL,
    module_id INTEGER NOT NULL,
    bias INTEGER NOT NULL,
    PRIMARY KEY (process_id, module_id)
) WITHOUT ROWID;
INSERT INTO loads VALUES(1,2,94533567336448);
INSERT INTO loads VALUES(1,3,139784468467712);
INSERT INTO loads VALUES(2,3,140331604365312);
INSERT INTO loads VALUES(2,4,94649465544704);
INSERT INTO loads VALUES(3,3,139921672151040);
INSERT INTO loads VALUES(3,5,94324669849600);
CREATE TABLE frames (
    id INTEGER PRIMARY KEY,
    module_id INTEGER,           -- NULL for generated code
    address INTEGER NOT NULL     -- inside the call instruction; 0 for the allocation function
);
INSERT INTO frames VALUES(1,1,0);
INSERT INTO frames VALUES(2,2,18304);
INSERT INTO frames VALUES(3,3,160516);
INSERT INTO frames VALUES(4,3,160329);
INSERT INTO frames VALUES(5,2,17914);
INSERT INTO frames VALUES(6,2,91188);
INSERT INTO frames VALUES(7,2,88364);
INSERT INTO frames VALUES(8,2,56968);
INSERT INTO frames VALUES(9,2,91284);
INSERT INTO frames VALUES(10,2,91321);
INSERT INTO frames VALUES(11,2,22312);
INSERT INTO frames VALUES(12,3,1019054);
INSERT INTO frames VALUES(13,1,0);
INSERT INTO frames VALUES(14,3,1020471);
INSERT INTO frames VALUES(15,2,88672);
INSERT INTO frames VALUES(16,2,88728);
INSERT INTO frames VALUES(17,2,18030);
INSERT INTO frames VALUES(18,2,27644);
INSERT INTO frames VALUES(19,2,46953);
INSERT INTO frames VALUES(20,2,27706);
INSERT INTO frames VALUES(21,2,25057);
INSERT INTO frames VALUES(22,2,25102);
INSERT INTO frames VALUES(23,2,29050);
INSERT INTO frames VALUES(24,2,90440);
INSERT INTO frames VALUES(25,2,29544);
INSERT INTO frames VALUES(26,2,54673);
INSERT INTO frames VALUES(27,2,54379);
INSERT INTO frames VALUES(28,2,57000);
INSERT INTO frames VALUES(29,4,4624);
INSERT INTO frames VALUES(30,4,4320);
INSERT INTO frames VALUES(31,4,4343);
INSERT INTO frames VALUES(32,3,649641);
INSERT INTO frames VALUES(33,4,4374);
INSERT INTO frames VALUES(34,3,337498);
INSERT INTO frames VALUES(35,3,378125);
INSERT INTO frames VALUES(36,3,529981);
INSERT INTO frames VALUES(37,3,533623);
INSERT INTO frames VALUES(38,3,536735);
INSERT INTO frames VALUES(39,3,481483);
INSERT INTO frames VALUES(40,4,4413);
INSERT INTO frames VALUES(41,4,4436);
INSERT INTO frames VALUES(42,4,4509);
INSERT INTO frames VALUES(43,4,4535);
INSERT INTO frames VALUES(44,1,0);
INSERT INTO frames VALUES(45,5,4320);
INSERT INTO frames VALUES(46,5,4905);
INSERT INTO frames VALUES(47,5,4539);
INSERT INTO frames VALUES(48,5,4942);
INSERT INTO frames VALUES(49,5,4759);
INSERT INTO frames VALUES(50,5,4770);
INSERT INTO frames VALUES(51,5,4568);
INSERT INTO frames VALUES(52,5,4588);
INSERT INTO frames VALUES(53,5,4956);
INSERT INTO frames VALUES(54,5,4625);
INSERT INTO frames VALUES(55,5,5007);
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
INSERT INTO names VALUES(3,0,'__libc_start_main',NULL,NULL,NULL);
INSERT INTO names VALUES(12,0,'getcwd',NULL,NULL,NULL);
INSERT INTO names VALUES(13,0,'realloc',NULL,NULL,NULL);
INSERT INTO names VALUES(14,0,'getcwd',NULL,NULL,NULL);
INSERT INTO names VALUES(29,0,'_start',NULL,NULL,NULL);
INSERT INTO names VALUES(30,0,'add_contact',NULL,'/opt/app/address_book.c',17);
INSERT INTO names VALUES(30,1,'print_newest',NULL,'/opt/app/address_book.c',29);
INSERT INTO names VALUES(30,2,'main',NULL,'/opt/app/address_book.c',49);
INSERT INTO names VALUES(31,0,'add_contact',NULL,'/opt/app/address_book.c',20);
INSERT INTO names VALUES(31,1,'print_newest',NULL,'/opt/app/address_book.c',29);
INSERT INTO names VALUES(31,2,'main',NULL,'/opt/app/address_book.c',49);
INSERT INTO names VALUES(32,0,'strdup',NULL,NULL,NULL);
INSERT INTO names VALUES(33,0,'print_newest',NULL,'/opt/app/address_book.c',30);
INSERT INTO names VALUES(33,1,'main',NULL,'/opt/app/address_book.c',49);
INSERT INTO names VALUES(34,0,'printf',NULL,NULL,NULL);
INSERT INTO names VALUES(36,0,'_IO_file_xsputn',NULL,NULL,NULL);
INSERT INTO names VALUES(37,0,'_IO_file_overflow',NULL,NULL,NULL);
INSERT INTO names VALUES(38,0,'_IO_doallocbuf',NULL,NULL,NULL);
INSERT INTO names VALUES(39,0,'_IO_file_doallocate',NULL,NULL,NULL);
INSERT INTO names VALUES(40,0,'add_contact',NULL,'/opt/app/address_book.c',17);
INSERT INTO names VALUES(40,1,'add_and_remove',NULL,'/opt/app/address_book.c',37);
INSERT INTO names VALUES(40,2,'main',NULL,'/opt/app/address_book.c',51);
INSERT INTO names VALUES(41,0,'add_contact',NULL,'/opt/app/address_book.c',20);
INSERT INTO names VALUES(41,1,'add_and_remove',NULL,'/opt/app/address_book.c',37);
INSERT INTO names VALUES(41,2,'main',NULL,'/opt/app/address_book.c',51);
INSERT INTO names VALUES(42,0,'add_contact',NULL,'/opt/app/address_book.c',17);
INSERT INTO names VALUES(42,1,'search',NULL,'/opt/app/address_book.c',44);
INSERT INTO names VALUES(42,2,'main',NULL,'/opt/app/address_book.c',53);
INSERT INTO names VALUES(43,0,'add_contact',NULL,'/opt/app/address_book.c',20);
INSERT INTO names VALUES(43,1,'search',NULL,'/opt/app/address_book.c',44);
INSERT INTO names VALUES(43,2,'main',NULL,'/opt/app/address_book.c',53);
INSERT INTO names VALUES(44,0,'calloc',NULL,NULL,NULL);
INSERT INTO names VALUES(45,0,'_start',NULL,NULL,NULL);
INSERT INTO names VALUES(46,0,'main',NULL,'/opt/app/grower.c',63);
INSERT INTO names VALUES(47,0,'load_config',NULL,'/opt/app/grower.c',28);
INSERT INTO names VALUES(48,0,'main',NULL,'/opt/app/grower.c',66);
INSERT INTO names VALUES(49,0,'handle_request',NULL,'/opt/app/grower.c',45);
INSERT INTO names VALUES(50,0,'handle_request',NULL,'/opt/app/grower.c',46);
INSERT INTO names VALUES(51,0,'cache_insert',NULL,'/opt/app/grower.c',38);
INSERT INTO names VALUES(52,0,'cache_insert',NULL,'/opt/app/grower.c',39);
INSERT INTO names VALUES(53,0,'main',NULL,'/opt/app/grower.c',67);
INSERT INTO names VALUES(54,0,'lose_block',NULL,'/opt/app/grower.c',32);
INSERT INTO names VALUES(55,0,'main',NULL,'/opt/app/grower.c',74);
CREATE TABLE stacks (
    id INTEGER PRIMARY KEY,
    caller_id INTEGER,
    frame_id INTEGER NOT NULL,
    truncated INTEGER NOT NULL   -- outer frames are missing; the same along the whole chain
);
INSERT INTO stacks VALUES(1,NULL,29,0);
INSERT INTO stacks VALUES(2,1,3,0);
INSERT INTO stacks VALUES(3,2,4,0);
INSERT INTO stacks VALUES(4,3,30,0);
INSERT INTO stacks VALUES(5,4,1,0);
INSERT INTO stacks VALUES(6,3,31,0);
INSERT INTO stacks VALUES(7,6,32,0);
INSERT INTO stacks VALUES(8,7,1,0);
INSERT INTO stacks VALUES(9,3,33,0);
INSERT INTO stacks VALUES(10,9,34,0);
INSERT INTO stacks VALUES(11,10,35,0);
INSERT INTO stacks VALUES(12,11,36,0);
INSERT INTO stacks VALUES(13,12,37,0);
INSERT INTO stacks VALUES(14,13,38,0);
INSERT INTO stacks VALUES(15,14,39,0);
INSERT INTO stacks VALUES(16,15,1,0);
INSERT INTO stacks VALUES(17,3,42,0);
INSERT INTO stacks VALUES(18,17,1,0);
INSERT INTO stacks VALUES(19,3,41,0);
INSERT INTO stacks VALUES(20,19,32,0);
INSERT INTO stacks VALUES(21,20,1,0);
INSERT INTO stacks VALUES(22,3,43,0);
INSERT INTO stacks VALUES(23,22,32,0);
INSERT INTO stacks VALUES(24,23,1,0);
INSERT INTO stacks VALUES(25,3,40,0);
INSERT INTO stacks VALUES(26,25,1,0);
INSERT INTO stacks VALUES(27,NULL,2,0);
INSERT INTO stacks VALUES(28,27,3,0);
INSERT INTO stacks VALUES(29,28,4,0);
INSERT INTO stacks VALUES(30,29,5,0);
INSERT INTO stacks VALUES(31,30,6,0);
INSERT INTO stacks VALUES(32,31,7,0);
INSERT INTO stacks VALUES(33,32,8,0);
INSERT INTO stacks VALUES(34,33,1,0);
INSERT INTO stacks VALUES(35,30,9,0);
INSERT INTO stacks VALUES(36,35,7,0);
INSERT INTO stacks VALUES(37,36,8,0);
INSERT INTO stacks VALUES(38,37,1,0);
INSERT INTO stacks VALUES(39,30,10,0);
INSERT INTO stacks VALUES(40,39,11,0);
INSERT INTO stacks VALUES(41,40,14,0);
INSERT INTO stacks VALUES(42,41,13,0);
INSERT INTO stacks VALUES(43,39,15,0);
INSERT INTO stacks VALUES(44,43,8,0);
INSERT INTO stacks VALUES(45,44,1,0);
INSERT INTO stacks VALUES(46,39,16,0);
INSERT INTO stacks VALUES(47,46,7,0);
INSERT INTO stacks VALUES(48,47,8,0);
INSERT INTO stacks VALUES(49,48,1,0);
INSERT INTO stacks VALUES(50,29,17,0);
INSERT INTO stacks VALUES(51,50,18,0);
INSERT INTO stacks VALUES(52,51,19,0);
INSERT INTO stacks VALUES(53,52,8,0);
INSERT INTO stacks VALUES(54,53,1,0);
INSERT INTO stacks VALUES(55,50,20,0);
INSERT INTO stacks VALUES(56,55,22,0);
INSERT INTO stacks VALUES(57,56,22,0);
INSERT INTO stacks VALUES(58,57,23,0);
INSERT INTO stacks VALUES(59,58,24,0);
INSERT INTO stacks VALUES(60,59,8,0);
INSERT INTO stacks VALUES(61,60,1,0);
INSERT INTO stacks VALUES(62,55,21,0);
INSERT INTO stacks VALUES(63,62,22,0);
INSERT INTO stacks VALUES(64,63,25,0);
INSERT INTO stacks VALUES(65,64,26,0);
INSERT INTO stacks VALUES(66,65,27,0);
INSERT INTO stacks VALUES(67,66,28,0);
INSERT INTO stacks VALUES(68,67,13,0);
INSERT INTO stacks VALUES(69,40,12,0);
INSERT INTO stacks VALUES(70,69,1,0);
INSERT INTO stacks VALUES(71,63,23,0);
INSERT INTO stacks VALUES(72,71,24,0);
INSERT INTO stacks VALUES(73,72,8,0);
INSERT INTO stacks VALUES(74,73,1,0);
INSERT INTO stacks VALUES(75,NULL,45,0);
INSERT INTO stacks VALUES(76,75,3,0);
INSERT INTO stacks VALUES(77,76,4,0);
INSERT INTO stacks VALUES(78,77,53,0);
INSERT INTO stacks VALUES(79,78,54,0);
INSERT INTO stacks VALUES(80,79,1,0);
INSERT INTO stacks VALUES(81,77,48,0);
INSERT INTO stacks VALUES(82,81,50,0);
INSERT INTO stacks VALUES(83,82,51,0);
INSERT INTO stacks VALUES(84,83,1,0);
INSERT INTO stacks VALUES(85,82,52,0);
INSERT INTO stacks VALUES(86,85,1,0);
INSERT INTO stacks VALUES(87,77,46,0);
INSERT INTO stacks VALUES(88,87,47,0);
INSERT INTO stacks VALUES(89,88,44,0);
INSERT INTO stacks VALUES(90,81,49,0);
INSERT INTO stacks VALUES(91,90,1,0);
CREATE TABLE crash_frames (
    process_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    frame_id INTEGER,
    span INTEGER NOT NULL,
    repeats INTEGER NOT NULL,
    PRIMARY KEY (process_id, position)
) WITHOUT ROWID;
INSERT INTO crash_frames VALUES(3,0,55,1,1);
INSERT INTO crash_frames VALUES(3,1,4,1,1);
INSERT INTO crash_frames VALUES(3,2,3,1,1);
INSERT INTO crash_frames VALUES(3,3,45,1,1);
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
INSERT INTO sites VALUES(1,34,2,64,2,64,0,0);
INSERT INTO sites VALUES(1,38,1,32,1,32,0,0);
INSERT INTO sites VALUES(1,42,1,9,0,0,0,0);
INSERT INTO sites VALUES(1,45,1,13,0,0,0,0);
INSERT INTO sites VALUES(1,49,1,32,0,0,0,0);
INSERT INTO sites VALUES(1,54,1,136,0,0,0,0);
INSERT INTO sites VALUES(1,61,1,16,0,0,0,0);
INSERT INTO sites VALUES(1,68,1,160,0,0,0,0);
INSERT INTO sites VALUES(1,70,1,4096,1,4096,0,0);
INSERT INTO sites VALUES(1,74,1,16,0,0,0,0);
INSERT INTO sites VALUES(2,5,100,1600,100,1600,0,0);
INSERT INTO sites VALUES(2,8,100,1300,100,1300,0,0);
INSERT INTO sites VALUES(2,16,1,4096,1,4096,0,0);
INSERT INTO sites VALUES(2,18,20,320,20,320,0,0);
INSERT INTO sites VALUES(2,21,500,6500,500,6500,0,0);
INSERT INTO sites VALUES(2,24,20,260,20,260,0,0);
INSERT INTO sites VALUES(2,26,500,8000,0,0,0,0);
INSERT INTO sites VALUES(3,80,3,999,2,666,0,0);
INSERT INTO sites VALUES(3,84,300,7200,300,7200,0,0);
INSERT INTO sites VALUES(3,86,300,300000,300,300000,0,0);
INSERT INTO sites VALUES(3,89,1,8388608,1,8388608,0,0);
INSERT INTO sites VALUES(3,91,300,1228800,1,4096,0,0);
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
INSERT INTO timeline VALUES(1,0.056376288000137719791,9,462,11,4574,2093056);
INSERT INTO timeline VALUES(1,0.15784342599999945377,9,462,11,4574,2093056);
INSERT INTO timeline VALUES(1,0.20919645300000411225,7,310,11,4574,2101248);
INSERT INTO timeline VALUES(2,0.0058192000005874433554,741,14076,1241,22076,1953792);
INSERT INTO timeline VALUES(3,0.056566881999970064498,202,8491341,302,8900941,1921024);
INSERT INTO timeline VALUES(3,0.15804203400057303952,403,8594074,603,9413274,2052096);
INSERT INTO timeline VALUES(3,0.15891931800069869495,403,8594074,603,9413274,2052096);
INSERT INTO timeline VALUES(3,0.20844683199993596645,604,8696807,904,9925607,2183168);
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
INSERT INTO shots VALUES(1,2,1,'end',0.0045694930004174239002,0.0012352350004221079871,1,NULL,741,14076,1953792,14076,14596);
INSERT INTO shots VALUES(2,1,1,'timer',0.15716480300034163519,0.00078769100036879535764,1,NULL,9,462,2093056,462,7730);
INSERT INTO shots VALUES(3,3,1,'timer',0.15810554300060175592,0.00064704099986556684598,1,NULL,403,8594074,2052096,209546,11638);
INSERT INTO shots VALUES(4,3,2,'end',0.20792061700012709479,0.00054482199993799440562,1,NULL,604,8696807,2183168,312279,11305);
INSERT INTO shots VALUES(5,1,2,'end',0.20897642799991444917,0.0002212009994764230214,1,NULL,7,310,2101248,310,7882);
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
INSERT INTO records VALUES(1,0,5,'indirect',0,0,99,1584,0,0,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,NULL);
INSERT INTO records VALUES(1,1,8,'indirect',0,0,100,1300,0,0,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,NULL);
INSERT INTO records VALUES(1,2,5,'definite',0,0,1,16,199,2884,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,NULL);
INSERT INTO records VALUES(1,3,16,'reachable',0,0,1,4096,0,0,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,2);
INSERT INTO records VALUES(1,4,18,'reachable',0,0,20,320,0,0,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,4);
INSERT INTO records VALUES(1,5,21,'definite',0,0,500,6500,0,0,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,NULL);
INSERT INTO records VALUES(1,6,24,'reachable',0,0,20,260,0,0,0.0045694930004174239002,0.0045694930004174239002,0.0045694930004174239002,NULL,6);
INSERT INTO records VALUES(2,0,34,'reachable',0,0,2,64,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,2);
INSERT INTO records VALUES(2,1,38,'reachable',0,0,1,32,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,4);
INSERT INTO records VALUES(2,2,42,'reachable',0,0,1,9,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,6);
INSERT INTO records VALUES(2,3,45,'reachable',0,0,1,13,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,8);
INSERT INTO records VALUES(2,4,49,'reachable',0,0,1,32,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,10);
INSERT INTO records VALUES(2,5,54,'reachable',0,0,1,136,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,12);
INSERT INTO records VALUES(2,6,61,'reachable',0,0,1,16,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,14);
INSERT INTO records VALUES(2,7,68,'reachable',0,0,1,160,0,0,0.15716480300034163519,0.15716480300034163519,0.15716480300034163519,NULL,16);
INSERT INTO records VALUES(3,0,80,'definite',0,0,1,333,0,0,0.10810554300060175314,0.10810554300060175314,0.10810554300060175314,NULL,NULL);
INSERT INTO records VALUES(3,1,84,'reachable',0,0,200,4800,0,0,0.10810554300060175314,0.058105543000601750369,0.0081055430006017614719,NULL,2);
INSERT INTO records VALUES(3,2,86,'reachable',0,0,200,200000,0,0,0.10810554300060175314,0.058105543000601750369,0.0081055430006017614719,NULL,4);
INSERT INTO records VALUES(3,3,80,'reachable',0,0,1,333,0,0,0.0081055430006017614719,0.0081055430006017614719,0.0081055430006017614719,NULL,6);
INSERT INTO records VALUES(3,4,89,'reachable',0,0,1,8388608,0,0,0.10810554300060175314,0.10810554300060175314,0.10810554300060175314,NULL,8);
INSERT INTO records VALUES(4,0,80,'definite',0,0,3,999,0,0,0.1579206170001271059,0.074587283666793763314,0.0079206170001270836955,NULL,NULL);
INSERT INTO records VALUES(4,1,84,'reachable',0,0,300,7200,0,0,0.1579206170001271059,0.074587283666793763314,0.0079206170001270836955,NULL,2);
INSERT INTO records VALUES(4,2,86,'reachable',0,0,300,300000,0,0,0.1579206170001271059,0.074587283666793763314,0.0079206170001270836955,NULL,4);
INSERT INTO records VALUES(4,3,89,'reachable',0,0,1,8388608,0,0,0.1579206170001271059,0.1579206170001271059,0.1579206170001271059,NULL,6);
INSERT INTO records VALUES(5,0,34,'reachable',0,0,2,64,0,0,0.20897642799991444917,0.20897642799991444917,0.20897642799991444917,NULL,2);
INSERT INTO records VALUES(5,1,38,'reachable',0,0,1,32,0,0,0.20897642799991444917,0.20897642799991444917,0.20897642799991444917,NULL,4);
INSERT INTO records VALUES(5,2,42,'reachable',0,0,1,9,0,0,0.20897642799991444917,0.20897642799991444917,0.20897642799991444917,NULL,6);
INSERT INTO records VALUES(5,3,45,'reachable',0,0,1,13,0,0,0.20897642799991444917,0.20897642799991444917,0.20897642799991444917,NULL,8);
INSERT INTO records VALUES(5,4,49,'reachable',0,0,1,32,0,0,0.20897642799991444917,0.20897642799991444917,0.20897642799991444917,NULL,10);
INSERT INTO records VALUES(5,5,68,'reachable',0,0,1,160,0,0,0.20897642799991444917,0.20897642799991444917,0.20897642799991444917,NULL,12);
CREATE TABLE classes (
    shot_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    objects INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    step_id INTEGER,
    PRIMARY KEY (shot_id, number)
) WITHOUT ROWID;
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
INSERT INTO roots VALUES(1,7,0,'global','recent_searches',NULL,NULL);
INSERT INTO roots VALUES(1,8,0,'global','_IO_2_1_stdout_',NULL,NULL);
INSERT INTO roots VALUES(2,8,0,'other','unnamed data of dash',9,462);
INSERT INTO roots VALUES(2,9,0,'stack','stack of thread 26163',0,0);
INSERT INTO roots VALUES(3,5,0,'global','config',1,8388608);
INSERT INTO roots VALUES(3,6,0,'global','cache',400,204800);
INSERT INTO roots VALUES(3,7,0,'stack','stack of thread 26171',1,333);
INSERT INTO roots VALUES(4,4,0,'global','config',NULL,NULL);
INSERT INTO roots VALUES(4,5,0,'global','cache',NULL,NULL);
INSERT INTO roots VALUES(5,6,0,'other','unnamed data of dash',NULL,NULL);
CREATE TABLE holders (
    shot_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    holder INTEGER NOT NULL,
    refs INTEGER NOT NULL,
    PRIMARY KEY (shot_id, number, holder)
) WITHOUT ROWID;
INSERT INTO holders VALUES(1,0,0,98);
INSERT INTO holders VALUES(1,0,2,1);
INSERT INTO holders VALUES(1,1,0,99);
INSERT INTO holders VALUES(1,1,2,1);
INSERT INTO holders VALUES(1,3,8,1);
INSERT INTO holders VALUES(1,4,4,19);
INSERT INTO holders VALUES(1,4,7,1);
INSERT INTO holders VALUES(1,6,4,20);
INSERT INTO holders VALUES(2,0,8,2);
INSERT INTO holders VALUES(2,1,8,1);
INSERT INTO holders VALUES(2,2,8,2);
INSERT INTO holders VALUES(2,3,4,1);
INSERT INTO holders VALUES(2,3,8,2);
INSERT INTO holders VALUES(2,4,8,1);
INSERT INTO holders VALUES(2,5,8,1);
INSERT INTO holders VALUES(2,5,9,1);
INSERT INTO holders VALUES(2,6,8,1);
INSERT INTO holders VALUES(2,7,8,2);
INSERT INTO holders VALUES(2,7,9,3);
INSERT INTO holders VALUES(3,1,1,199);
INSERT INTO holders VALUES(3,1,6,1);
INSERT INTO holders VALUES(3,2,1,200);
INSERT INTO holders VALUES(3,3,7,1);
INSERT INTO holders VALUES(3,4,5,1);
INSERT INTO holders VALUES(4,1,1,299);
INSERT INTO holders VALUES(4,1,5,1);
INSERT INTO holders VALUES(4,2,1,300);
INSERT INTO holders VALUES(4,3,4,1);
INSERT INTO holders VALUES(5,0,6,2);
INSERT INTO holders VALUES(5,1,6,1);
INSERT INTO holders VALUES(5,2,6,2);
INSERT INTO holders VALUES(5,3,4,1);
INSERT INTO holders VALUES(5,3,6,2);
INSERT INTO holders VALUES(5,4,6,1);
INSERT INTO holders VALUES(5,5,6,1);
CREATE TABLE steps (
    shot_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    previous_id INTEGER,
    number INTEGER NOT NULL,
    chain INTEGER NOT NULL,      -- blocks in a row that this step folds; 1 for a single one
    PRIMARY KEY (shot_id, id)
) WITHOUT ROWID;
INSERT INTO steps VALUES(1,1,NULL,8,1);
INSERT INTO steps VALUES(1,2,1,3,1);
INSERT INTO steps VALUES(1,3,NULL,7,1);
INSERT INTO steps VALUES(1,4,3,4,20);
INSERT INTO steps VALUES(1,5,3,4,20);
INSERT INTO steps VALUES(1,6,5,6,1);
INSERT INTO steps VALUES(2,1,NULL,8,1);
INSERT INTO steps VALUES(2,2,1,0,1);
INSERT INTO steps VALUES(2,3,NULL,8,1);
INSERT INTO steps VALUES(2,4,3,1,1);
INSERT INTO steps VALUES(2,5,NULL,8,1);
INSERT INTO steps VALUES(2,6,5,2,1);
INSERT INTO steps VALUES(2,7,NULL,8,1);
INSERT INTO steps VALUES(2,8,7,3,1);
INSERT INTO steps VALUES(2,9,NULL,8,1);
INSERT INTO steps VALUES(2,10,9,4,1);
INSERT INTO steps VALUES(2,11,NULL,8,1);
INSERT INTO steps VALUES(2,12,11,5,1);
INSERT INTO steps VALUES(2,13,NULL,8,1);
INSERT INTO steps VALUES(2,14,13,6,1);
INSERT INTO steps VALUES(2,15,NULL,8,1);
INSERT INTO steps VALUES(2,16,15,7,1);
INSERT INTO steps VALUES(3,1,NULL,6,1);
INSERT INTO steps VALUES(3,2,1,1,200);
INSERT INTO steps VALUES(3,3,1,1,200);
INSERT INTO steps VALUES(3,4,3,2,1);
INSERT INTO steps VALUES(3,5,NULL,7,1);
INSERT INTO steps VALUES(3,6,5,3,1);
INSERT INTO steps VALUES(3,7,NULL,5,1);
INSERT INTO steps VALUES(3,8,7,4,1);
INSERT INTO steps VALUES(4,1,NULL,5,1);
INSERT INTO steps VALUES(4,2,1,1,300);
INSERT INTO steps VALUES(4,3,1,1,300);
INSERT INTO steps VALUES(4,4,3,2,1);
INSERT INTO steps VALUES(4,5,NULL,4,1);
INSERT INTO steps VALUES(4,6,5,3,1);
INSERT INTO steps VALUES(5,1,NULL,6,1);
INSERT INTO steps VALUES(5,2,1,0,1);
INSERT INTO steps VALUES(5,3,NULL,6,1);
INSERT INTO steps VALUES(5,4,3,1,1);
INSERT INTO steps VALUES(5,5,NULL,6,1);
INSERT INTO steps VALUES(5,6,5,2,1);
INSERT INTO steps VALUES(5,7,NULL,6,1);
INSERT INTO steps VALUES(5,8,7,3,1);
INSERT INTO steps VALUES(5,9,NULL,6,1);
INSERT INTO steps VALUES(5,10,9,4,1);
INSERT INTO steps VALUES(5,11,NULL,6,1);
INSERT INTO steps VALUES(5,12,11,5,1);
CREATE TABLE managed_sites (
    process_id INTEGER NOT NULL,
    class TEXT NOT NULL,
    stack_id INTEGER,
    objects INTEGER NOT NULL,
    bytes INTEGER NOT NULL
);
CREATE TABLE managed_events (
    process_id INTEGER NOT NULL,
    seconds REAL NOT NULL,
    kind TEXT NOT NULL,          -- a minor or major collection, one for a shot, or a resize
    pause REAL,
    heap_bytes INTEGER,          -- without the nursery
    events INTEGER NOT NULL DEFAULT 1 -- if several: the last time, all pauses, the largest heap
);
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
