// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import io.xiheader.internal.mapping.MappingException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.w3c.dom.Element;

/**
 * The Java user functions of a mapping, or of a library that mappings share.
 *
 * @param globals fields and methods
 * @param archives the imported archives that it is compiled against
 */
public record FunctionLibrary(
        String imports,
        String globals,
        String init,
        String cleanUp,
        List<UserFunction> functions,
        List<ObjectLink> archives) {

    /** What one call of a function is given, in the order of PI's {@code cacheType}. */
    public enum Scope {
        VALUE,
        CONTEXT,
        QUEUE
    }

    /** In the order of PI's {@code tp}. */
    public enum Role {
        INPUT,
        RESULT,
        PARAMETER
    }

    /** One argument of a function. An input of a context or queue function is an array of this type. */
    public record Argument(String name, String type, Role role) {}

    /** Bricks call a function by its key, and Java code by its name. */
    public record UserFunction(String key, String name, Scope scope, List<Argument> arguments, String body) {
        public int count(Role role) {
            return (int) arguments.stream().filter(each -> each.role() == role).count();
        }
    }

    /** Reads a {@code FUNC_LIB} object, or the {@code functionstorage} that it holds. */
    public static FunctionLibrary read(byte[] xml, String name) throws IOException {
        Element root = MappingXml.parse(xml, name);
        if (root.getLocalName().equals("functionstorage")) {
            return of(root);
        }
        for (Element blob : MappingXml.all(root, "content/FunctionLibrary/MetaData/blob")) {
            Optional<byte[]> storage = MappingXml.unpack(blob, "metaData.xml");
            if (storage.isPresent()) {
                return of(MappingXml.parse(storage.get(), name));
            }
        }
        throw new MappingException(name + " holds no function library");
    }

    static FunctionLibrary of(Element storage) {
        return new FunctionLibrary(
                MappingXml.text(storage, "imports"),
                MappingXml.text(storage, "globals/javaText"),
                MappingXml.text(storage, "init/functionmodel/implementation/javaText"),
                MappingXml.text(storage, "cleanup/javaText"),
                MappingXml.all(storage, "functionmodel").stream()
                        .map(FunctionLibrary::function)
                        .toList(),
                MappingXml.all(storage, "usedjars/ref/key/key").stream()
                        .map(key -> ObjectLink.of(key, 0))
                        .toList());
    }

    private static UserFunction function(Element model) {
        return new UserFunction(
                MappingXml.text(model, "key"),
                MappingXml.text(model, "name"),
                MappingXml.first(model, "signature")
                        .map(signature -> numbered(Scope.values(), signature, "cacheType"))
                        .orElse(Scope.VALUE),
                MappingXml.all(model, "signature/argument").stream()
                        .map(each -> new Argument(
                                each.getAttribute("nm"), each.getAttribute("jtp"), numbered(Role.values(), each, "tp")))
                        .toList(),
                MappingXml.text(model, "implementation/javaText"));
    }

    private static <T> T numbered(T[] values, Element element, String attribute) {
        int number = BrickReader.number(element, attribute);
        if (number >= values.length) {
            throw new MappingException("A user function has the unknown " + attribute + " " + number);
        }
        return values[number];
    }

    public Optional<UserFunction> function(String key) {
        return functions.stream()
                .filter(each -> each.key().equals(key))
                .findFirst()
                .or(() -> functions.stream()
                        .filter(each -> each.name().equals(key))
                        .findFirst());
    }
}
