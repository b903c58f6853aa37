package dev.rowcall.store;

import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.harness.Statements;
import dev.rowcall.testsupport.TestDatabase;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.springframework.context.Lifecycle;

/** The base of the suites that every database must pass. A suite shares one application with no engine, and empties it for each test. */
abstract class Conformance {

    protected static final String QUEUE = "work";

    protected static final Statements STATEMENTS = new Statements();

    protected static TestDatabase database;
    protected static App app;
    protected static Stores stores;

    @BeforeParameterizedClassInvocation
    static void open(Product product) {
        database = product.newDatabase();
        app = new App(database.url(), LeanApplication.class, STATEMENTS, "rowcall.worker.enabled=false");
        // Its tasks would work off what the tests leave.
        app.context().getBean("rowcallLifecycle", Lifecycle.class).stop();
        stores = new Stores(app);
    }

    @AfterParameterizedClassInvocation
    static void close() {
        app.close();
        database.close();
    }

    @BeforeEach
    void empty() {
        Rows.deleteAll(app);
    }

    protected static <T> T in(Function<Transaction, T> work) {
        return stores.database().inEngineTransaction(work);
    }
}
