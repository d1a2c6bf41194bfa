// SPDX-License-Identifier: Apache-2.0
package io.xiheader.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Gives each test of the class an empty, temporary SQLite store, in place of the {@code dataDirectory} or
 * {@code dataSource} that the application sets. A context that outlives a test, as Spring's does, moves to the next
 * store while it runs. This holds for all components in the JVM, so JUnit runs no other test at the same time.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Isolated
@ExtendWith(FreshStoreExtension.class)
public @interface FreshStore {}
