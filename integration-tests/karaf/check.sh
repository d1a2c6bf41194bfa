# shellcheck shell=bash disable=SC2154 # a part of ../run, which sets the variables

# camel-karaf's own discovery bundle over Camel's plain jars, in place of its feature camel-core.
stand_in_feature() {
  local jar name imports='org.apache.camel*;version="[4.14,5)",*;resolution:=optional'
  echo '<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="stand-in">'
  echo "<feature name='camel-core' version='$1'><feature prerequisite='true'>wrap</feature>"
  for jar in "$PWD"/lib/camel-*.jar; do
    name=$(basename "$jar" .jar)
    if [[ $name == camel-core-osgi ]]; then
      echo "<bundle>wrap:file:$jar\$overwrite=merge&amp;Import-Package=$imports</bundle>"
    else
      echo "<bundle>wrap:file:$jar\$Bundle-SymbolicName=$name&amp;Bundle-Version=$1&amp;Export-Package=org.apache.camel*;version=$1</bundle>"
    fi
  done
  echo '</feature></features>'
}

# A Karaf that opens no port of its own, and finds everything in the local repository.
unpack_karaf() {
  mkdir karaf
  tar -xzf lib/apache-karaf.tar.gz -C karaf --strip-components=1
  sed -i -E '/^ +(ssh|management)\//d' karaf/etc/org.apache.karaf.features.cfg
  echo 'karaf.shutdown.port=-1' >>karaf/etc/custom.properties
  cat >karaf/etc/org.ops4j.pax.url.mvn.cfg <<EOF
org.ops4j.pax.url.mvn.offline=true
org.ops4j.pax.url.mvn.localRepository=$PWD/karaf/data/repository
org.ops4j.pax.url.mvn.defaultRepositories=file:$PWD/karaf/system@id=system@snapshots,file:$repository@id=local@snapshots
EOF
}

# Types a command into the console, and waits until it has run.
karaf() {
  commands=$((${commands:-0} + 1))
  printf '%s\nlog:log -l WARN "Command %s has run"\n' "$1" "$commands" >&3
  eventually grep "Command $commands has run" karaf/data/log/karaf.log
  if grep -a -A20 'Error executing command' console.log; then
    return 1
  fi
}

# The console opens before the boot features have brought their commands.
takes_commands() {
  grep -q 'FeaturesServiceImpl.*Done\.' karaf/data/log/karaf.log || return 1
  echo 'bundle:id 0; system:version; log:log -l WARN "The commands are there"' >&3
  grep -q 'The commands are there' karaf/data/log/karaf.log
}

deliveries() {
  grep -o 'Delivered .*' karaf/data/log/karaf.log || true
}

check_karaf() {
  local sample port container
  enter samples/karaf-route
  maven -DskipTests package
  sample=$PWD

  enter integration-tests/karaf
  maven dependency:copy-dependencies -DoutputDirectory=lib -Dmdep.stripVersion
  stand_in_feature 4.18.0 >stand-in.xml
  unpack_karaf
  mkfifo keyboard
  EXTRA_JAVA_OPTS=-XX:TieredStopAtLevel=1 KARAF_EXEC=exec karaf/bin/karaf <keyboard >console.log 2>&1 &
  container=$!
  exec 3>keyboard
  eventually takes_commands

  karaf "feature:repo-add file:$PWD/stand-in.xml"
  karaf "feature:repo-add mvn:io.xiheader/camel-xiheader-karaf/$version/xml/features"
  karaf "feature:install camel-xiheader"
  karaf "system:property -p orders.password $XIHEADER_PASSWORD; system:property orders.port 0; system:property orders.deliver false"
  karaf "bundle:install -s file:$sample/target/karaf-route-1.0-SNAPSHOT.jar"

  port=$(sed -En 's/.*XI server listens on .*:([0-9]+)$/\1/p' karaf/data/log/karaf.log)
  xiheader send "$sample/messages/order.xi" "http://127.0.0.1:$port/sap/xi/engine"
  xiheader send "$sample/messages/rush-order.xi" "http://127.0.0.1:$port/sap/xi/engine"
  test -z "$(deliveries)"

  # The refresh restarts the component's bundle and the route's, each with a new class loader.
  karaf "system:property orders.deliver true"
  karaf "bundle:refresh camel-xiheader"
  eventually grep 'Delivered Order_Out' karaf/data/log/karaf.log
  diff <(deliveries) - <<EOF
Delivered RushOrder_Out to EXPORT, high
Delivered Order_Out to WAREHOUSE, normal
EOF
  grep -rq '<Number>2</Number>' karaf/orders/export
  grep -rq '<Number>1</Number>' karaf/orders/warehouse

  echo 'system:shutdown -f' >&3
  exec 3>&-
  wait "$container"
}
