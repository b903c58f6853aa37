package dev.rowcall;

import java.util.function.Consumer;

/**
 * The fields of an immutable options object. They are changed only on a copy, before its options exist, whose final field
 * then publishes it safely.
 */
abstract class OptionValues<V extends OptionValues<V>> implements Cloneable {

    @SuppressWarnings("unchecked")
    final V copyWith(Consumer<V> change) {
        try {
            V copy = (V) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
