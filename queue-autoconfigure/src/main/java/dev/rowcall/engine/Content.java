package dev.rowcall.engine;

import java.lang.reflect.Type;
import java.util.Map;

/** What a claimed row holds for its handler. It is decoded on the worker thread, so a bad row fails alone. */
public interface Content {

    Map<String, String> headers();

    Object payload(Type type);
}
