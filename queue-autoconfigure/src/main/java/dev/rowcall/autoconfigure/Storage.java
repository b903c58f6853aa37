package dev.rowcall.autoconfigure;

import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.IndexBuilds;
import dev.rowcall.store.Server;
import java.time.Instant;
import java.util.Optional;

/** A database with Rowcall's tables installed. */
record Storage(
        Server server,
        Database database,
        DedicatedConnection connection,
        Optional<IndexBuilds> indexBuilds,
        Instant installedAt) {}
