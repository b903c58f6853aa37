package dev.rowcall.store.jdbc;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.internal.EmptyInterceptor;
import org.hibernate.resource.transaction.internal.SynchronizationRegistryStandardImpl;
import org.jspecify.annotations.Nullable;
import org.springframework.orm.jpa.EntityManagerFactoryInfo;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/** The application's own JPA. One on {@code queue-starter-jdbc} may lack Spring's JPA classes, and then has none. */
public final class ApplicationJpa {
    private static final boolean PRESENT = ClassUtils.isPresent(
            "org.springframework.orm.jpa.JpaTransactionManager", ApplicationJpa.class.getClassLoader());

    private ApplicationJpa() {}

    /** Flushes the entity managers that are bound to this thread. */
    public static void flush() {
        entityManagers().forEach(EntityManager::flush);
    }

    public static void clear() {
        entityManagers().forEach(EntityManager::clear);
    }

    static List<EntityManager> entityManagers() {
        return PRESENT ? Spring.bound(factory -> true) : List.of();
    }

    static List<EntityManager> entityManagersOn(DataSource dataSource) {
        return PRESENT ? Spring.bound(factory -> Spring.runsOn(factory, dataSource)) : List.of();
    }

    /** Envers writes its rows only then, for one, and an optimistic lock is checked. */
    @SuppressWarnings("removal") // The Hibernate of Spring Boot 4.0 has no other way to ask.
    static boolean hasNothingBeforeCommit() {
        return entityManagers().stream()
                .allMatch(manager -> manager.getDelegate() instanceof SessionImplementor session
                        && !session.getActionQueue().hasBeforeTransactionActions()
                        && session.getInterceptor() instanceof EmptyInterceptor
                        && session.getTransactionCoordinator().getLocalSynchronizations()
                                instanceof SynchronizationRegistryStandardImpl registered
                        && registered.getNumberOfRegisteredSynchronizations() == 0);
    }

    static boolean managesTransactionsOn(PlatformTransactionManager manager, DataSource dataSource) {
        return PRESENT && Spring.manages(manager, dataSource);
    }

    private static final class Spring {
        static List<EntityManager> bound(Predicate<Object> factories) {
            List<EntityManager> managers = new ArrayList<>();
            TransactionSynchronizationManager.getResourceMap().forEach((factory, resource) -> {
                if (resource instanceof EntityManagerHolder holder && factories.test(factory)) {
                    managers.add(holder.getEntityManager());
                }
            });
            return managers;
        }

        static boolean manages(PlatformTransactionManager manager, DataSource dataSource) {
            return manager instanceof JpaTransactionManager jpa
                    && (dataSource.equals(jpa.getDataSource()) || runsOn(jpa.getEntityManagerFactory(), dataSource));
        }

        static boolean runsOn(@Nullable Object factory, DataSource dataSource) {
            if (factory instanceof EntityManagerFactoryInfo info && info.getDataSource() != null) {
                return dataSource.equals(info.getDataSource());
            }
            return factory instanceof EntityManagerFactory plain
                    && plain.getProperties().containsValue(dataSource);
        }
    }
}
