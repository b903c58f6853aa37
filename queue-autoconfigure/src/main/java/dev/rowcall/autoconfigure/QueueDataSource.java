package dev.rowcall.autoconfigure;

import dev.rowcall.store.jdbc.CallerTransactions;
import dev.rowcall.store.jdbc.StartUpException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** Which of the application's DataSources the queue lives on, and which transaction manager goes with it. */
final class QueueDataSource {

    private final ListableBeanFactory beans;
    private final DataSource pool;
    private final BooleanSupplier hasOthers;

    QueueDataSource(ListableBeanFactory beans, @Nullable String name, BooleanSupplier hasOthers) {
        this.hasOthers = hasOthers;
        this.beans = beans;
        this.pool = CallerTransactions.target(choose(beans, name));
    }

    DataSource pool() {
        return pool;
    }

    /** Without one, an enqueue would silently commit on its own while its caller believes it is in a transaction. */
    PlatformTransactionManager transactionManager() {
        return managerOn(pool)
                .or(() -> primaryManager().filter(any -> hasOthers.getAsBoolean()))
                .orElseThrow(() -> new StartUpException(
                        "No transaction manager runs on the queue's DataSource, so jobs could not commit together with"
                                + " the application's data.",
                        "Add a JdbcTransactionManager bean for that DataSource, or a JpaTransactionManager whose"
                                + " EntityManagerFactory was given it. Or set rowcall.datasource.bean to the DataSource"
                                + " that your transactions use."));
    }

    /** For a registered database: one on its own pool, or else the application's usual one, which then has to be routed there. */
    PlatformTransactionManager transactionManager(DataSource registered) {
        return managerOn(registered).or(this::primaryManager).orElseGet(this::transactionManager);
    }

    /** The one that the application's repositories use. */
    DataSource primary() {
        return beans.getBeanProvider(DataSource.class).getIfUnique(() -> pool);
    }

    private Optional<PlatformTransactionManager> primaryManager() {
        return Optional.ofNullable(
                beans.getBeanProvider(PlatformTransactionManager.class).getIfUnique());
    }

    private Optional<PlatformTransactionManager> managerOn(DataSource dataSource) {
        Optional<PlatformTransactionManager> primary = primaryManager();
        Comparator<PlatformTransactionManager> preference = Comparator.comparing(
                        (PlatformTransactionManager manager) -> primary.equals(Optional.of(manager)))
                .thenComparing(manager -> !(manager instanceof DataSourceTransactionManager));
        return BeanFactoryUtils.beansOfTypeIncludingAncestors(beans, PlatformTransactionManager.class).values().stream()
                .filter(manager -> CallerTransactions.runsOn(manager, dataSource))
                .max(preference);
    }

    private static DataSource choose(ListableBeanFactory beans, @Nullable String name) {
        List<String> names = List.of(beans.getBeanNamesForType(DataSource.class));
        String action =
                "Set rowcall.datasource.bean to the one that the queue is to be on: " + String.join(", ", names);
        if (name != null && !(beans.containsBean(name) && beans.isTypeMatch(name, DataSource.class))) {
            throw new StartUpException("rowcall.datasource.bean is '" + name + "', which is no DataSource.", action);
        }
        try {
            return name == null ? beans.getBean(DataSource.class) : beans.getBean(name, DataSource.class);
        } catch (NoUniqueBeanDefinitionException several) {
            throw new StartUpException("There are several DataSources, and none is primary.", action, several);
        }
    }
}
