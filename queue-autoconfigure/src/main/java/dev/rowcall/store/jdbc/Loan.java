package dev.rowcall.store.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The connection of a test's transaction, lent to a job. Each connection that the job opens is that one, with a savepoint for a transaction. */
public final class Loan {

    /** The pool, and the DataSources through which the test has come to it. */
    private final Set<Object> sources = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Connection lent;
    /** The oldest first. The end of one ends those after it. */
    private final List<Savepoint> open = new ArrayList<>();

    public Loan(DataSource pool, Connection lent) {
        this.lent = lent;
        sources.add(pool);
        sources.addAll(TransactionSynchronizationManager.getResourceMap().keySet().stream()
                .filter(key -> key instanceof DataSource bound && isBehind(bound, lent))
                .toList());
    }

    /** The lent connection, if this thread has borrowed one of that DataSource. */
    public static Optional<Connection> of(Object source) {
        return Thread.currentThread() instanceof Borrower borrower && borrower.loan.sources.contains(source)
                ? Optional.of(borrower.loan.connect())
                : Optional.empty();
    }

    /** Wraps a bean that is a DataSource, so that it gives a {@link #borrower} the lent connection. */
    public static Object lending(Object bean) {
        if (!(bean instanceof DataSource)) {
            return bean;
        }
        int modifiers = bean.getClass().getModifiers();
        ProxyFactory proxy = new ProxyFactory(bean);
        proxy.setProxyTargetClass(Modifier.isPublic(modifiers) && !Modifier.isFinal(modifiers));
        proxy.addAdvice((MethodInterceptor) call -> {
            Optional<Connection> lent = call.getMethod().getReturnType() == Connection.class
                    ? of(((ProxyMethodInvocation) call).getProxy())
                    : Optional.empty();
            return lent.isPresent() ? lent.get() : call.proceed();
        });
        return proxy.getProxy();
    }

    /** It inherits no thread-local value. */
    public Thread borrower(Runnable work, String name) {
        return new Borrower(this, work, name);
    }

    private static boolean isBehind(DataSource bound, Connection lent) {
        return TransactionSynchronizationManager.getResource(bound) instanceof ConnectionHolder holder
                && holder.getConnectionHandle() != null
                && holder.getConnection().equals(lent);
    }

    private Connection connect() {
        return (Connection) Proxy.newProxyInstance(
                Loan.class.getClassLoader(), new Class<?>[] {NestedConnection.class}, new Nested());
    }

    private static final class Borrower extends Thread {

        private final Loan loan;

        Borrower(Loan loan, Runnable work, String name) {
            super(null, work, name, 0, false);
            this.loan = loan;
        }
    }

    private final class Nested implements InvocationHandler {

        private boolean autoCommit = true;
        private @Nullable Savepoint start;

        @Override
        @SuppressWarnings("ReferenceEquality")
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            switch (method.getName()) {
                case "equals" -> {
                    return proxy == arguments[0];
                }
                case "getAutoCommit" -> {
                    return autoCommit;
                }
                case "setAutoCommit" -> autoCommit = (Boolean) arguments[0];
                case "commit", "close" -> end(true);
                case "setTransactionIsolation", "setReadOnly", "abort" -> {}
                default -> {
                    if (method.getName().equals("rollback") && method.getParameterCount() == 0) {
                        end(false);
                    } else {
                        return passOn(method, arguments);
                    }
                }
            }
            return null;
        }

        private @Nullable Object passOn(Method method, Object[] arguments) throws Throwable {
            Class<?> made = method.getReturnType();
            if (!open.contains(start) && (Statement.class.isAssignableFrom(made) || made == Savepoint.class)) {
                start = lent.setSavepoint();
                open.add(start);
            }
            try {
                return method.invoke(lent, arguments);
            } catch (InvocationTargetException thrown) {
                throw thrown.getTargetException();
            }
        }

        private void end(boolean keep) throws SQLException {
            int place = open.indexOf(start);
            if (place < 0) {
                return;
            }
            open.subList(place, open.size()).clear();
            if (!keep || !isReleased()) {
                lent.rollback(start);
            }
        }

        /** On PostgreSQL it is not once a statement has failed, which would end the test's transaction too. */
        private boolean isReleased() {
            try {
                lent.releaseSavepoint(start);
                return true;
            } catch (SQLException aborted) {
                return false;
            }
        }
    }
}
